WITH $ids AS ids
MATCH (synset:Wngraph) WHERE synset.id IN ids
OPTIONAL MATCH (synset)-[link]->(next:Wngraph) WHERE next.id IN ids
RETURN synset, link
