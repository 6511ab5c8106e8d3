// The embedding measure of two words, from stored vectors
// Example: a=dog b=cat
UNWIND [$a, $b] AS term
<fragments/vector>
WITH collect(vector) AS vectors WHERE size(vectors) = 2
RETURN 2 * vector.similarity.cosine(vectors[0], vectors[1]) - 1 AS embedding
