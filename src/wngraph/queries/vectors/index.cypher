CREATE VECTOR INDEX wngraph_vector IF NOT EXISTS FOR (synset:Wngraph) ON synset.wngraphVector
OPTIONS {indexConfig: {`vector.dimensions`: <size>, `vector.similarity_function`: 'cosine'}}
