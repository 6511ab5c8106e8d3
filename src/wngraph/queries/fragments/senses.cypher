CALL (term) {  // a word, a synset's name, or a list of ids
  MATCH (:Word {text: term})-[link:SENSE]->(sense:Wngraph) RETURN sense ORDER BY link.number
  UNION MATCH (sense:Wngraph:Synset {name: term}) RETURN sense
  UNION UNWIND term AS id MATCH (sense:Wngraph:Synset {id: id}) RETURN sense
}
