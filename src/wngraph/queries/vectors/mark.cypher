// Which annotated graph the vectors are of, if any.
MATCH (info:WngraphInfo {key: 'wngraph'})
SET info.vectorsOf = $fingerprint
