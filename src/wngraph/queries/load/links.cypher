// A property that is null is not stored.
UNWIND $rows AS row
MATCH (source:Wngraph {number: row[0]})
MATCH (target:Wngraph {number: row[1]})
CREATE (source)-[:<type> {instance: row[2], sourceLemma: row[3], targetLemma: row[4]}]->(target)
