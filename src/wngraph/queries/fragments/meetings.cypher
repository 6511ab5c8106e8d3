UNWIND [0, 1] AS side
WITH side, [$a, $b][side] AS term
<senses>
// Climb from every noun and verb sense. Separate trees meet one link above their tops.
MATCH (info:WngraphInfo) WHERE sense.pos IN ['n', 'v']
MATCH climb = (sense)-[:HYPERNYM*0..]->(above)
WHERE all(node IN nodes(climb) WHERE node:Wngraph)
WITH info, side, sense, above, min(length(climb)) AS links
UNWIND CASE WHEN above.depth = 1 AND sense.pos IN split(info.rooted, '') THEN [0, 1] ELSE [0] END AS extra
WITH [above, null][extra] AS subsumer, info.heights[CASE sense.pos WHEN 'n' THEN 0 ELSE 1 END] AS height,
     sense.pos AS pos, collect({side: side, sense: sense, links: links + extra}) AS arrivals
// Pair the senses that arrive at one place. A null subsumer is the virtual root.
UNWIND [x IN arrivals WHERE x.side = 0] AS x
UNWIND [y IN arrivals WHERE y.side = 1] AS y
WITH x.sense AS a, y.sense AS b, subsumer, x.links + y.links AS length, height,
     coalesce(subsumer.depth, 1) AS depth, coalesce(subsumer.ic, 0.0) AS ic
