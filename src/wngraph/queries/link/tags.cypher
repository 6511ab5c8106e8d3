// Each of the user's nodes, with the ids of its synsets and the texts of its words.
MATCH (item:<label>)
RETURN collect([elementId(item), COLLECT {
  MATCH (item)-[:<via>]-(tag) WHERE tag:Wngraph:Synset OR tag:Word AND tag.text IS :: STRING NOT NULL
  RETURN DISTINCT CASE WHEN tag:Word THEN tag.text ELSE tag.id END AS term ORDER BY term
}])
