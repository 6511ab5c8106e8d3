// The words that are nearest to a word
// Example: word=guitar
WITH $word AS term, $measure AS measure, $ic AS icSource, $besides AS others
<fragments/senses>
WITH term, others, measure, <fragments/ic_key>, collect(sense) AS senses
WITH *, 'Word' AS label, 'SENSE' AS via, 'text' AS key, COLLECT {
  UNWIND others + [replace(toLower(toStringOrNull(term)), ' ', '_')] AS text
  MATCH (word:Word {text: text}) RETURN word
} AS besides
<fragments/search>
RETURN item[key] AS word, meeting.score AS score, meeting.b.name AS sense, meeting.a.name AS querySense,
       meeting.subsumer.name AS subsumer
ORDER BY round(score, 12) DESC, word
LIMIT $k
