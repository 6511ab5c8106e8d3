CALL (term) {  // the senses of a word as typed, of a synset's name, or of one or more ids
  WITH toStringOrNull(term) AS typed MATCH (info:WngraphInfo) WHERE typed IS NOT NULL
  WITH info, typed, replace(toLower(trim(typed)), ' ', '_') AS key
  WITH info, typed, key, split(key, '.') AS parts,
       [row IN tail(split(info.inflections, '["' + key + '", "')) | split(left(row, 99), '"')] AS irregular
  UNWIND [[null, key], [null, typed]] + [row IN irregular | [row[0], row[2]]]
    + [rule IN [text IN split('n:s: n:ses:s n:ves:f n:xes:x n:zes:z n:ches:ch n:shes:sh n:men:man n:ies:y '
        + 'v:s: v:ies:y v:es:e v:es: v:ed:e v:ed: v:ing:e v:ing: a:er: a:est: a:er:e a:est:e', ' ') | split(text, ':')]
       WHERE info.language = 'eng' AND key ENDS WITH rule[1] AND none(row IN irregular WHERE row[0] = rule[0])
       | [rule[0], left(key, size(key) - size(rule[1])) + rule[2]]]
    + [number IN [toInteger(parts[-1])] WHERE size(parts) = 3 AND number > 0 | [parts[1], parts[0], number]] AS form
  MATCH (:Word {text: form[1]})-[link:SENSE]->(sense:Wngraph)
  WHERE coalesce(form[0] = replace(sense.pos, 's', 'a'), true) AND (form[2] IS NULL OR form[2] = link.number)
  RETURN sense ORDER BY form[1] <> key, link.number
  UNION MATCH (sense:Wngraph:Synset {name: term}) RETURN sense
  UNION UNWIND term AS id MATCH (sense:Wngraph:Synset {id: id}) RETURN sense
}
