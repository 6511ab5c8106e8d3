// The stamps of some synsets, and of what is above them. The pulse follows.
CALL () {
  UNWIND $numbers AS number
  MATCH (:Wngraph {number: number})-[:HYPERNYM*0..]->(s:Wngraph)
  WITH DISTINCT s
  RETURN collect([s.number, <watch/place>]) AS places
}
CALL () {
  UNWIND $numbers AS number
  MATCH (s:Wngraph {number: number})
  RETURN collect([number, <watch/rest>]) AS rests
}
<watch/pulse>, places, rests
