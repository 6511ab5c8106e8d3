MATCH (info:WngraphInfo {key: 'wngraph'})
SET info += $properties, info.state = 'ready', info.writer = null
// They are large, so they have a node of their own.
MERGE (stamps:WngraphStamps)
SET stamps = $stamps, stamps.checksum = info.checksum, stamps.fingerprint = info.fingerprint
