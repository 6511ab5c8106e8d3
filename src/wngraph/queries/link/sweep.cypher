// What an earlier run left at nodes that now have no match, or have lost the label.
MATCH ()-[old:<type>]->() WHERE old.wngraphLink = $made.wngraphLink AND old.madeAt < $made.madeAt
WITH old LIMIT $batch
DELETE old
RETURN count(*)
