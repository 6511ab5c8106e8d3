"""One trained vector for each synset and word, whose cosines imitate the measure walk."""
