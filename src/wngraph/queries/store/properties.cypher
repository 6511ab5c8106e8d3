UNWIND $numbers AS number
MATCH (synset:Wngraph {number: number}) WHERE synset:Synset
RETURN [collect([number, [key IN $keys | synset[key]]])] AS lists
