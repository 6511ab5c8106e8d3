// Both stamps of every synset.
MATCH (s:Wngraph:Synset) WHERE s.number IS :: INTEGER NOT NULL
WITH s.number AS number, <watch/place> AS place, <watch/rest> AS rest
RETURN collect(number), collect(coalesce(place, 0)), collect(coalesce(rest, 0))
