"""One small hierarchy in each format of ontology, and a writer of OBO."""

from pathlib import Path

CASES = Path(__file__).parent.parent / "data" / "cases"
PETS = {"Animal": [], "Cat": ["Pet"], "Dog": ["Pet"], "Fox": ["Animal"], "Pet": ["Animal"]}
OBO = "format-version: 1.2\n" + "".join(
    f"\n[Term]\nid: X:{name}\nname: {name}\n" + "".join(f"is_a: X:{p} ! {p}\n" for p in parents)
    for name, parents in PETS.items()
)
PREFIXES = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix : <urn:x/> .\n"
TURTLE = PREFIXES + "".join(
    f':{name} skos:prefLabel "{name}"@en{"".join(f"; skos:broader :{p}" for p in parents)} .\n'
    for name, parents in PETS.items()
)
RDF = (
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"\n'
    '  xmlns:skos="http://www.w3.org/2004/02/skos/core#">\n'
    + "".join(
        f'<skos:Concept rdf:about="#{name}"><skos:prefLabel>{name}</skos:prefLabel>'
        + "".join(f'<skos:broader rdf:resource="#{p}"/>' for p in parents)
        + "</skos:Concept>\n"
        for name, parents in PETS.items()
    )
    + "</rdf:RDF>\n"
)
LMF = """<LexicalResource>
<Lexicon id="x" label="Pets" language="en" email="" license="" version="1">
<LexicalEntry id="e"><Lemma writtenForm="dog" partOfSpeech="n"/><Sense id="s" synset="b"/>
</LexicalEntry>
<Synset id="a" ili="" partOfSpeech="n"></Synset>
<Synset id="b" ili="" partOfSpeech="n"><SynsetRelation relType="hypernym" target="a"/></Synset>
</Lexicon></LexicalResource>
"""


def obo(*terms):
    """Each term is its id and then its lines, parted by semicolons."""
    return "".join("[Term]\nid: " + term.replace("; ", "\n") + "\n\n" for term in terms)
