"""Random walks over all of a wordnet's links, which the measures walk and hybrid compare."""
