UNWIND $words AS text
MATCH (:Word {text: text})-[sense:SENSE]->(synset:Wngraph:Synset)
RETURN [collect(text),
        collect(coalesce(toIntegerOrNull(sense.number), $lastSense)),
        collect(synset.number),
        collect(coalesce(toIntegerOrNull(sense.count), 0))] AS lists
