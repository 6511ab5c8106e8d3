// No score below an ancestor is better than that of the ancestor itself. List the best first.
CALL (senses, measure, icKey) {
  UNWIND senses AS sense
<fragments/climb>
  WITH *, up AS length, coalesce(subsumer.depth, 1) AS depth, sense[icKey] AS icA,
       coalesce(subsumer[icKey], 0.0) AS ic, coalesce(subsumer[icKey], 0.0) AS icB
  WITH *, <formulas/any> AS best
  ORDER BY best DESC, depth DESC
  RETURN collect({a: sense, subsumer: subsumer, up: up, height: height, depth: depth, icA: icA, ic: ic,
                  best: best}) AS ancestors
}
// The first items that are found below them give a score that the k best must reach, if k are near.
CALL (ancestors, measure, icKey, label, via, besides) {
  <fragments/meeting_facts>
  <fragments/tops>
  CALL (start) {
    MATCH down = (start)<-[:HYPERNYM*0..]-(b) WHERE all(node IN nodes(down) WHERE node:Wngraph)
    RETURN DISTINCT b
  }
  WITH * LIMIT 4000 + 200 * $k
  MATCH (b)-[link]-(item) WHERE type(link) = via AND label IN labels(item) AND NOT item IN besides
  WITH *, above + b.depth - start.depth AS length, b[icKey] AS icB LIMIT 12 * $k
  WITH item, max(<formulas/any>) AS score
  ORDER BY score DESC
  RETURN collect(score)[$k - 1] AS floor
}
CALL (ancestors, measure, icKey, label, via, floor) {
  // Descend only as far as a score can reach that.
  <fragments/meeting_facts>, ancestor.best AS best WHERE best >= floor
  <fragments/tops>
  CALL (start, above, height, depth, icA, ic, measure, icKey, floor) {
    MATCH down = (start)<-[:HYPERNYM*0..]-(b)
    WHERE all(node IN nodes(down) WHERE node:Wngraph AND any(icB IN [node[icKey]] WHERE
      any(length IN [above + CASE WHEN node.minDepth > start.minDepth THEN node.minDepth - start.minDepth ELSE 0 END]
      WHERE <formulas/any> >= floor)))
    WITH b, min(length(down)) AS below
    RETURN b, above + below AS length, b[icKey] AS icB
  }
  WITH a, b, subsumer, <formulas/any> AS score WHERE score >= floor
  RETURN a, b, subsumer, score
  UNION ALL
  // With too few items near, it is quicker to climb from all of them.
  WITH * WHERE floor IS NULL
  CALL (label, via, icKey) {
    MATCH (item:$(label)) WITH item SKIP 0
    MATCH (item)-[link]-(tag) WHERE type(link) = via AND tag:Wngraph:Synset
    WITH DISTINCT tag AS sense
<fragments/climb>
    RETURN subsumer AS place, sense.pos AS pos, collect([sense, up, sense[icKey]]) AS arrivals
  }
  <fragments/meeting_facts>, pos, place, arrivals
  WHERE a.pos = pos AND coalesce(subsumer, 0) = coalesce(place, 0)
  UNWIND arrivals AS arrival
  WITH *, arrival[0] AS b, up + arrival[1] AS length, arrival[2] AS icB
  RETURN a, b, subsumer, <formulas/any> AS score
}
WITH * ORDER BY score DESC, a.id, subsumer.id
WITH key, label, via, besides, b, head(collect({score: score, a: a, b: b, subsumer: subsumer})) AS meeting
MATCH (b)-[link]-(item) WHERE type(link) = via AND label IN labels(item) AND NOT item IN besides
WITH * ORDER BY meeting.score DESC, b.id
WITH key, item, head(collect(meeting)) AS meeting
