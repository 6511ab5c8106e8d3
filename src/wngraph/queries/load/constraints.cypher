// Only nodes with our own label are constrained, so nobody else's data can clash with these.
CREATE CONSTRAINT wngraph_info IF NOT EXISTS FOR (info:WngraphInfo) REQUIRE info.key IS UNIQUE;
CREATE CONSTRAINT wngraph_id IF NOT EXISTS FOR (synset:Wngraph) REQUIRE synset.id IS UNIQUE;
CREATE CONSTRAINT wngraph_text IF NOT EXISTS FOR (word:Wngraph) REQUIRE word.text IS UNIQUE;
CREATE INDEX wngraph_number IF NOT EXISTS FOR (synset:Wngraph) ON (synset.number)
