// Mark the graph as half made, and take over from any other writer.
MERGE (info:WngraphInfo {key: 'wngraph'})
SET info.format = $format, info.state = $state, info.writer = $writer,
    info.vectorsOf = CASE $state WHEN 'loading' THEN null ELSE info.vectorsOf END
