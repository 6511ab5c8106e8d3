CASE WHEN length < 2 * height THEN log(2.0 * height / (length + 1)) ELSE 0.0 END
