// Lock the graph for this transaction, and tell who may write it.
MATCH (info:WngraphInfo {key: 'wngraph'})
SET info.key = 'wngraph'
RETURN info.writer
