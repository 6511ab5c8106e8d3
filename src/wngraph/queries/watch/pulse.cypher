// What can be known of the graph at once: its state, and counts that Neo4j keeps ready.
OPTIONAL MATCH (info:WngraphInfo {key: 'wngraph'})
RETURN [info.format, info.state, info.checksum, info.fingerprint], {
  node: COUNT { (:Wngraph) },
  synset: COUNT { (:Synset) },
  SENSE: COUNT { ()-[:SENSE]->(:Synset) },
  <counts>
}
