<fragments/search>
RETURN coalesce(item[key], properties(item)) AS item, meeting.score AS score, meeting.b.name AS tag,
       meeting.a.name AS sense, meeting.subsumer.name AS subsumer, elementId(item) AS elementId
ORDER BY round(score, 12) DESC, item, elementId
LIMIT $k
