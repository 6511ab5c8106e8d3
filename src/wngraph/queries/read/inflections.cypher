MATCH (info:WngraphInfo {key: 'wngraph'})
RETURN coalesce(info.inflections, '[]')
