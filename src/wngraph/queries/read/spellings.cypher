// The words that may not be spelled as wngraph indexes them.
MATCH (word:Word)
WHERE word.text =~ '(?s).*[^!-@\\[-~].*' AND EXISTS { (word)-[:SENSE]->(:Wngraph:Synset) }
RETURN collect(word.text)
