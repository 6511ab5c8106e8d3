// More of the user's synsets, one link further from the graph.
UNWIND $elements AS element
MATCH (known) WHERE elementId(known) = element
MATCH (known)-[:<links>]-(synset:Synset&!Wngraph)
RETURN collect(DISTINCT elementId(synset))
