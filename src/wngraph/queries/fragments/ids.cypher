CALL (term) { UNWIND term AS id MATCH (sense:Wngraph:Synset {id: id}) RETURN DISTINCT sense }
