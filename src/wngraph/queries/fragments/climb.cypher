CALL (sense) {  // Climb from a noun or a verb. Separate trees meet at null, one link above their tops.
  MATCH (info:WngraphInfo) WHERE sense.pos IN ['n', 'v']
  MATCH climb = (sense)-[:HYPERNYM*0..]->(above)
  WHERE all(node IN nodes(climb) WHERE node:Wngraph)
  WITH info, above, min(length(climb)) AS links
  UNWIND CASE WHEN above.depth = 1 AND info.rooted CONTAINS sense.pos THEN [0, 1] ELSE [0] END AS extra
  RETURN [above, null][extra] AS subsumer, min(links + extra) AS up,
         info.heights[CASE sense.pos WHEN 'n' THEN 0 ELSE 1 END] AS height
}
