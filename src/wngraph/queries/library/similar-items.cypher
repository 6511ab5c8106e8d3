// Your own nodes whose tags are nearest to a word
// Example: word=guitar label=Product via=TAGGED
WITH $word AS term, $label AS label, $via AS via, $key AS key, $measure AS measure, $ic AS icSource
CALL (term) {
<fragments/senses>
RETURN collect(sense) AS senses
}
WITH *, <fragments/ic_key>, [] AS besides
<fragments/items>
