MATCH (node:Wngraph)
RETURN elementId(node), node.adopted IS NOT NULL,
       CASE WHEN node:Word THEN [node.text] ELSE [node.id, node.name] END
