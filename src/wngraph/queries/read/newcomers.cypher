// The user's synsets that are linked to the graph, and so are part of it.
MATCH (synset:Synset&!Wngraph)
WHERE EXISTS { (synset)-[:<links>]-(:Wngraph&Synset) }
RETURN collect(elementId(synset))
