CASE WHEN icA + icB > 0 THEN 2 * ic / (icA + icB) WHEN length = 0 THEN 1.0 ELSE 0.0 END
