// The graph's own nodes, except those that the user made or that other data points to.
MATCH (node:Wngraph)
WHERE node.adopted IS NULL AND NOT EXISTS { (node)--() }
WITH node LIMIT $batch
DELETE node
RETURN count(*)
