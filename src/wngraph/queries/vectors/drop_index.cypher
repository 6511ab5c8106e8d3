DROP INDEX wngraph_vector IF EXISTS
