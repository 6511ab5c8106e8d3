MATCH (info:WngraphInfo {key: 'wngraph'})
SET info += $properties, info.state = 'ready', info.writer = null
