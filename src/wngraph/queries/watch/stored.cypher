// What the last ingest or annotate left to compare with, unless 0.1.0 has annotated since.
MATCH (info:WngraphInfo {key: 'wngraph'}), (stamps:WngraphStamps)
WHERE stamps.fingerprint = info.fingerprint AND stamps.checksum = info.checksum
RETURN stamps.counts, stamps.stamps
