UNWIND $rows AS row
MATCH (word:Wngraph {text: row[0]})
SET word.wngraphSenses = row[2]
WITH word, row
CALL db.create.setNodeVectorProperty(word, 'wngraphWordVector', row[1])
