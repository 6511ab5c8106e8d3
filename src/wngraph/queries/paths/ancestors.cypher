// Each synset's ancestors, itself included, with the fewest links up to each. Two synsets meet
// where their lists do, which is all that path, lch, wup, res, jcn and lin need to know.
// Asking only for the least length lets Neo4j search breadth first and not list every path.
UNWIND $numbers AS number
MATCH (synset:Wngraph {number: number})
MATCH path = (synset)-[:HYPERNYM*0..]->(ancestor)
WHERE all(node IN nodes(path) WHERE node:Wngraph:Synset)
WITH number, ancestor, min(length(path)) AS links
RETURN [collect(number), collect(ancestor.number), collect(links)] AS lists
