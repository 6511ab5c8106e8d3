// The scores of many pairs, row against row
// Example: left=dog,car,run right=cat,bicycle,walk
WITH $left AS lefts, $right AS rights, $measure AS measure, $ic AS icSource
UNWIND range(0, size(lefts) - 1) AS row
WITH row, lefts[row] AS termA, rights[row] AS termB, measure, icSource
CALL (termA, termB, measure, icSource) {
<fragments/meetings_with_ic>
WITH *, <formulas/any> AS score
ORDER BY score DESC, a.id, b.id, subsumer.id LIMIT 1
RETURN head(collect([score, a.name, b.name, subsumer.name])) AS best
}
RETURN termA AS left, termB AS right, best[0] AS score, best[1] AS a, best[2] AS b, best[3] AS subsumer
