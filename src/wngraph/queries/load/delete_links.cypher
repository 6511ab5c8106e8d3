// The graph's own links. Any other relationship is somebody else's.
MATCH (source)-[link:SENSE|<links>]->(:Wngraph:Synset)
WHERE CASE type(link) WHEN 'SENSE' THEN source:Word ELSE source:Wngraph:Synset END
WITH link LIMIT $batch
DELETE link
RETURN count(*)
