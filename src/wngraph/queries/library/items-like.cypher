// Your own nodes whose tags are nearest to those of one of them
// Example: value=Stratocaster label=Product via=TAGGED
MATCH (given:`$label`) WHERE given.`$key` IN $value
WITH collect(given) AS besides, $label AS label, $via AS via, $key AS key, $measure AS measure, $ic AS icSource
WITH *, <fragments/ic_key>, COLLECT {
  UNWIND besides AS given MATCH (given)-[link]-(tag:Wngraph:Synset) WHERE type(link) = via RETURN DISTINCT tag
} AS senses
<fragments/items>
