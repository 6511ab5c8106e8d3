UNWIND $rows AS element
MATCH (synset:Synset) WHERE elementId(synset) = element
SET synset.adopted = CASE WHEN synset:Wngraph THEN synset.adopted ELSE true END
REMOVE synset:Noun:Verb:Adjective:Adverb
SET synset:Wngraph:<label>
