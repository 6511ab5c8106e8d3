UNWIND $elements AS element
MATCH (synset) WHERE elementId(synset) = element
RETURN element, [key IN $keys | synset[key]], labels(synset)
