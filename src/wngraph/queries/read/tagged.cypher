// Whether any such node is tagged, and whether one has this key.
RETURN EXISTS { (:<label>)-[:<via>]-(:Wngraph:Synset) },
       EXISTS { (item:<label>) WHERE item.<key> IN $value }
