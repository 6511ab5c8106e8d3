// These are made after the load, which is quicker than keeping them up during it.
CREATE INDEX wngraph_synset_id IF NOT EXISTS FOR (synset:Synset) ON (synset.id);
CREATE INDEX wngraph_synset_name IF NOT EXISTS FOR (synset:Synset) ON (synset.name);
CREATE INDEX wngraph_word_text IF NOT EXISTS FOR (word:Word) ON (word.text);
CREATE INDEX wngraph_sense_key IF NOT EXISTS FOR ()-[sense:SENSE]-() ON (sense.key)
