UNWIND $elements AS element
MATCH (synset) WHERE elementId(synset) = element
RETURN collect([element, [key IN $keys | synset[key]]])
