MATCH (info:WngraphInfo {key: 'wngraph'})
RETURN info {.*, inflections: null}
