// An answer, and then which annotated graph it is from.
CALL () {
<query>
}
OPTIONAL MATCH (info:WngraphInfo {key: 'wngraph'})
RETURN lists, [info.format, info.state, info.checksum, info.fingerprint]
