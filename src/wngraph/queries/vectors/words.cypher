// A word has a numbered vector for each list of senses that it, or a form of it, stands for.
UNWIND $rows AS row
MATCH (word:Wngraph {text: row[0]})
SET word['wngraphSenses' + row[3]] = row[2]
WITH word, row
CALL db.create.setNodeVectorProperty(word, 'wngraphVector' + row[3], row[1])
