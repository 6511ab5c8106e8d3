"""Writes a wordnet in Princeton's format, small enough to check by eye."""

from collections import defaultdict

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# offset and part of speech: lemmas, pointers
SYNSETS = {
    "00000100 n": ("entity", ["~ 00000200 n"]),
    "00000200 n": ("animal beast", ["@ 00000100 n"]),
    "02084071 n": ("dog Dog", ["@ 00000200 n"]),
    "00000400 n": ("goose", ["@ 00000200 n"]),
    "00000500 n": ("Laika", ["@i 02084071 n"]),
    "00000100 v": ("control", []),
    "00000200 v": ("restrain", ["@ 00000100 v"]),
    "00000300 v": ("inhibit", ["@ 00000200 v"]),
    "00000100 a": ("good", ["& 00000200 s"]),
    "00000200 s": ("fine", ["& 00000100 a"]),
    "00000100 r": ("well", []),
}


def write_wndb(folder, synsets=SYNSETS):
    folder.mkdir(parents=True)
    data, index = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for place, (lemmas, pointers) in synsets.items():
        (offset, kind), words = place.split(), lemmas.split()
        pos = kind.replace("s", "a")
        listed = [f"{word} 0" for word in words], [f"{pointer} 0000" for pointer in pointers]
        fields = [offset, "05", kind, f"{len(words):02x}", *listed[0], f"{len(pointers):03}"]
        data[pos].append(" ".join([*fields, *listed[1], f'| a {words[0]}; "an example"\n']))
        for word in dict.fromkeys(map(str.lower, words)):
            index[pos][word].append(offset)
    for pos, suffix in FILES.items():
        rows = [
            f"{word} {pos} {len(offsets)} 0 {len(offsets)} 0 {' '.join(offsets)}\n"
            for word, offsets in sorted(index[pos].items())
        ]
        (folder / f"data.{suffix}").write_text("  1 A licence\n" + "".join(data[pos]))
        (folder / f"index.{suffix}").write_text("  1 A licence\n" + "".join(rows))
    (folder / "noun.exc").write_text("geese goose\n")
    return folder
