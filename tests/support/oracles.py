"""Slow, obvious versions of the measures, on networkx graphs made from NLTK's own objects."""

import math
import re
from collections import Counter
from functools import cache
from itertools import groupby, product

import networkx as nx

ROOT = "*root*"


def key(synset):
    return f"{synset.offset():08}-{synset.pos()}"


def parents(s):
    return s.hypernyms() + s.instance_hypernyms()


def children(s):
    return [child for child in s.hyponyms() + s.instance_hyponyms() if s in parents(child)]


def wholes(s):
    return s.member_holonyms() + s.part_holonyms() + s.substance_holonyms()


def parts(s):
    return s.member_meronyms() + s.part_meronyms() + s.substance_meronyms()


def by_lemma(s, relation):
    return [other.synset() for lemma in s.lemmas() for other in getattr(lemma, relation)()]


def also_sees(s):
    return s.also_sees() + by_lemma(s, "also_sees")


class Taxonomy:
    """Edges lead from child to parent. Several tops get a virtual root."""

    def __init__(self, nodes, edges):
        self.graph = nx.DiGraph(edges)
        self.graph.add_nodes_from(nodes)
        self.depth = {}
        for node in reversed(list(nx.topological_sort(self.graph))):
            self.depth[node] = 1 + max((self.depth[p] for p in self.graph[node]), default=0)
        tops = [node for node, depth in self.depth.items() if depth == 1]
        self.height = max(1, max(self.depth.values()) - 1) + (len(tops) > 1)
        if len(tops) > 1:
            self.graph.add_edges_from((top, ROOT) for top in tops)
            self.depth[ROOT] = 1

    def meetings(self, a, b, weight=lambda *_: 1):
        up_a, up_b = (nx.shortest_path_length(self.graph, end, weight=weight) for end in (a, b))
        return [(c, up_a[c] + up_b[c]) for c in up_a if c in up_b]

    @cache  # noqa: B019
    def seco(self, c):
        below = len(nx.ancestors(self.graph, c))
        return 1 - math.log(below + 1) / math.log(max(2, len(self.graph)))

    def path(self, a, b):
        return 1 / (1 + min(length for _, length in self.meetings(a, b)))

    def lch(self, a, b):
        return max(0, -math.log(1 / self.path(a, b) / (2 * self.height)))

    def wup(self, a, b):
        return max(2 * self.depth[c] / (n + 2 * self.depth[c]) for c, n in self.meetings(a, b))

    def res(self, a, b):
        return max(self.seco(c) for c, _ in self.meetings(a, b))

    def jcn(self, a, b):
        return 1 / (1 + self.seco(a) + self.seco(b) - 2 * self.res(a, b))

    def lin(self, a, b):
        return 1 if a == b else 2 * self.res(a, b) / (self.seco(a) + self.seco(b))

    def agi(self, a, b):
        ways = self.meetings(a, b, lambda child, *_: 1 / self.depth[child])
        return 1 if a == b else 1 / (1 + min(cost + 1 / self.depth[c] for c, cost in ways))


class WordNet:
    def __init__(self, reader, stop_words):
        self.synsets = {key(s): s for s in reader.all_synsets()}
        self.stop_words = stop_words
        self.taxonomies = {}
        for pos in "nv":
            own = [s for s in self.synsets.values() if s.pos() == pos]
            edges = [(key(s), key(p)) for s in own for p in parents(s)]
            self.taxonomies[pos] = Taxonomy(map(key, own), edges)
        self.directed = nx.MultiDiGraph()
        self.directed.add_nodes_from(self.synsets)
        for id_, s in self.synsets.items():
            level = also_sees(s) + s.attributes() + s.similar_tos()
            level += by_lemma(s, "antonyms") + by_lemma(s, "pertainyms")
            for way, back, others in (
                ("U", "D", parents(s) + parts(s)),
                ("D", "U", s.entailments() + s.causes()),
                ("H", "H", level),
            ):
                for other in map(key, others):
                    self.directed.add_edge(id_, other, way)
                    self.directed.add_edge(other, id_, back)
        self.costs = self._sussna_graph()

    def hso(self, a, b):
        if a == b or self.directed.has_edge(a, b, "H"):
            return 16
        allowed = {"U", "D", "H", "UD", "UH", "HD", "DH", "HU", "UHD"}
        best, states = 0, {(a, "")}
        for links in range(1, 6):
            states = {
                (target, runs)
                for node, before in states
                for _, target, way in self.directed.out_edges(node, keys=True)
                if (runs := "".join(run for run, _ in groupby(before + way))) in allowed
            }
            best = max([best, *(8 - links - len(runs) + 1 for node, runs in states if node == b)])
        return best

    def yp(self, a, b):
        a, b = self.synsets[a], self.synsets[b]
        if a == b:
            return 1
        is_verb = a.pos() == "v"
        beta, gamma = (0.2, 4) if is_verb else (0.7, 12)
        others = [lambda s: s.entailments(), lambda s: s.causes()] if is_verb else [wholes, parts]
        scores = [0.9 * (b in by_lemma(a, "antonyms") or a in by_lemma(b, "antonyms"))]
        ends = [{}, {}]
        for start, reached in zip((a, b), ends, strict=True):
            for relation in (parents, children, *others):
                layer = {start}
                for links in range(gamma + 1):
                    for s in layer:
                        for end in [s, *(map(str.lower, s.lemma_names()) if is_verb else [])]:
                            reached[repr(end)] = min(links, reached.get(repr(end), links))
                    layer = {onward for s in layer for onward in relation(s)}
        for end in ends[0].keys() & ends[1].keys():
            if (d := ends[0][end] + ends[1][end]) <= gamma:
                weight = 1 if end.startswith("Synset(") else 0.7
                scores.append(weight * (0.85 * beta ** (d - 1) if d else 1))
        return max(scores)

    def sussna(self, a, b):
        return 1 / (1 + nx.bidirectional_dijkstra(self.costs, a, b)[0])

    def _sussna_graph(self):
        depth, graph = self.taxonomies["n"].depth, nx.Graph()
        nouns = [s for s in self.synsets.values() if s.pos() == "n"]
        for relation in (parents, wholes, lambda s: by_lemma(s, "antonyms")):
            links = {(key(s), key(other)) for s in nouns for other in relation(s)}
            leaving, arriving = Counter(x for x, _ in links), Counter(y for _, y in links)
            for x, y in links:
                both = 4 - 1 / leaving[x] - 1 / arriving[y] if relation in (parents, wholes) else 5
                cost = both / (2 * max(depth[x], depth[y]))
                known = graph.get_edge_data(x, y, {"weight": cost})["weight"]
                graph.add_edge(x, y, weight=min(cost, known))
        return graph

    def lesk(self, a, b):
        a, b = sorted((a, b))
        return min(1, self._raw(a, b) / math.sqrt(self._raw(a, a) * self._raw(b, b)))

    @cache  # noqa: B019
    def _raw(self, a, b):
        x, y = self._texts(self.synsets[a]), self._texts(self.synsets[b])
        pairs = [*product(range(9), repeat=2), (9, 9), (9, 0), (0, 9), (9, 10), (10, 9)]
        return sum(overlap(x[i], y[j]) for i, j in [*pairs, (0, 10), (10, 0)])

    def _texts(self, s):
        groups = [[s], parents(s), children(s), wholes(s), parts(s), s.attributes()]
        groups += [s.similar_tos(), also_sees(s), by_lemma(s, "pertainyms")]
        texts = [
            [self._gloss(t).split('"')[0] for t in sorted(set(group), key=key)] for group in groups
        ]
        texts += [re.findall('"([^"]*)"', self._gloss(s)), s.lemma_names()]
        return [
            [token for piece in text for token in [*self._words(piece), None]] for text in texts
        ]

    def _gloss(self, s):
        file = s._wordnet_corpus_reader._data_file(s.pos())
        file.seek(s.offset())
        return file.readline().partition("|")[2]

    def _words(self, text):
        spaced = re.sub(r"""--|[.;:,?!(){}"`$%@<>]|\B'|'\B""", " ", text.lower())
        return [word for word in spaced.split() if word not in self.stop_words]


def overlap(x, y):
    x, y, total = list(x), list(y), 0
    while True:
        best = (0, 0, 0)
        for i, j in product(range(len(x)), range(len(y))):
            n = 0
            while x[i + n] is not None and x[i + n] == y[j + n]:
                n += 1
            best = max(best, (n, -i, -j))
        n, i, j = best[0], -best[1], -best[2]
        if n == 0:
            return total
        total += n * n
        x[i : i + n] = y[j : j + n] = [None] * n
