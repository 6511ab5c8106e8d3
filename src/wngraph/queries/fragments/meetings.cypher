CALL (termA, termB) {  // each place where a sense of the one meets a sense of the other
UNWIND [0, 1] AS side
WITH side, [termA, termB][side] AS term
<fragments/senses>
<fragments/climb>
WITH subsumer, height, sense.pos AS pos, collect({side: side, sense: sense, up: up}) AS arrivals
UNWIND [x IN arrivals WHERE x.side = 0] AS x
UNWIND [y IN arrivals WHERE y.side = 1] AS y
RETURN x.sense AS a, y.sense AS b, subsumer, x.up + y.up AS length, height, coalesce(subsumer.depth, 1) AS depth
}
