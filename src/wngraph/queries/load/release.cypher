// Leave these nodes in the database, outside the graph.
UNWIND $rows AS element
MATCH (node:Wngraph) WHERE elementId(node) = element
REMOVE node:Wngraph, node.adopted
