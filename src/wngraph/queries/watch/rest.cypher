// A number that changes with the links or senses of the synset s, or the length of a text of it.
reduce(total = 0, x IN [(s)-[link:SENSE|<links>]-(other:Synset|Word) |
    CASE WHEN link:SENSE
      THEN size(toStringOrNull(other.text)) * 1009 + coalesce(toIntegerOrNull(link.number), 0) * 31
           + coalesce(toIntegerOrNull(link.count), 0)
      ELSE toIntegerOrNull(other.number) * 64 + $codes[type(link)] * 2
           + toInteger(startNode(link) = s)
    END
  ] | total + coalesce((x + 1) * (x + 48271) % 2147483647, 1))
+ reduce(total = $codes[coalesce(toStringOrNull(s.pos), '')],
    text IN [s.id, s.name, s.definition] + coalesce(s.lemmas, []) + coalesce(s.examples, []) |
    (total * 1009 + coalesce(size(toStringOrNull(text)), 0)) % 2147483647)
