MATCH (source:Synset)-[link:<types>]->(target:Synset)
WHERE source:Wngraph OR elementId(source) IN $newcomers
RETURN collect([
  coalesce(toStringOrNull(source.id), toStringOrNull(source.name)),
  type(link),
  coalesce(toStringOrNull(target.id), toStringOrNull(target.name)),
  coalesce(toStringOrNull(link.sourceLemma), ''),
  coalesce(toStringOrNull(link.targetLemma), ''),
  coalesce(link.instance = true, false)
])
