// The procedure stores four bytes for each number, where SET would store eight.
UNWIND $rows AS row
MATCH (synset:Wngraph {id: row[0]})
CALL db.create.setNodeVectorProperty(synset, 'wngraphVector', row[1])
