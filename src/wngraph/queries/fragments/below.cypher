// Cypher takes no parameter as a path's length. minDepth stops the search in its place.
MATCH path = (sense) ((:Wngraph)<-[:HYPERNYM]-(child:Wngraph)
  WHERE coalesce(child.minDepth - sense.minDepth, 0) <= levels)+ (below)
WHERE length(path) <= levels
WITH below, min(length(path)) AS level
