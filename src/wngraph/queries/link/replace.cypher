// A node's old links go as its new ones come, so that a reader never sees both or neither.
UNWIND $rows AS row
MATCH (item:<label>) WHERE elementId(item) = row[0]
CALL (item) {
  MATCH (item)-[old:<type>]->() WHERE old.wngraphLink = $made.wngraphLink
  DELETE old
}
UNWIND row[1] AS match
MATCH (other:<label>) WHERE elementId(other) = match[0]
CREATE (item)-[link:<type> {score: match[1], rank: match[2]}]->(other)
SET link += $made
RETURN count(link)
