"""The tables that are computed from scored sets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import pandas as pd

from wngraph import graph as graphs
from wngraph._base.home import say
from wngraph.errors import DataError, InputError
from wngraph.evaluation import analyses
from wngraph.evaluation.bands import LEVELS, Band, intensity_bands, read_frequencies, word_bands
from wngraph.evaluation.scored import ScoredSet, score_sets
from wngraph.evaluation.sets import FITTED_MEASURES, FLATTERING, DataDir, data_file

_OVERVIEW = (
    *("rg-65", "ws-353-sim-nouns", "simlex-nouns", "yp-130", "simlex-verbs", "simverb-test"),
    "simlex-999",
)
_IN_DEPTH = ("simlex-nouns", "simverb-test")
_INTRINSIC = ("seco", "sanchez")


class Findings:
    """Each table is a DataFrame, made when first asked for."""

    def __init__(
        self,
        graph: graphs.Graph,
        sets: dict[str, ScoredSet],
        data_dir: DataDir,
        options: Any,
        left_out: Sequence[str] = (),
    ) -> None:
        self.graph, self.sets, self.options, self._data_dir = graph, sets, options, data_dir
        self.left_out = left_out  # measures whose models could not be had
        first = next(iter(sets.values()))
        self.entries, self.resamples, self.seed = first.entries, first.resamples, first.seed

    def __repr__(self) -> str:
        figures = self.spearman.T.to_string(float_format="{:.3f}".format, na_rep="-")
        return f"Spearman on all pairs\n{figures}"

    @cached_property
    def spearman(self) -> pd.DataFrame:
        """On all pairs: a row for each measure and a column for each set."""
        return pd.DataFrame({name: scored.spearman for name, scored in self.sets.items()})

    @cached_property
    def correlations(self) -> pd.DataFrame:
        """Coverage, Spearman and Pearson, on the covered pairs and on all, with 95% intervals."""
        return pd.DataFrame(analyses.correlations(self.sets))

    @cached_property
    def tests(self) -> pd.DataFrame:
        """A paired bootstrap test of every two measures on each set."""
        names = ["set", "statistic", "better", "worse", "difference", "low", "high", "p", "p_holm"]
        return pd.DataFrame(analyses.paired_tests(self.sets), columns=names)

    @cached_property
    def best(self) -> pd.DataFrame:
        """Each set's best measure by Spearman on all pairs, with a test of its lead."""
        rows = []
        for name, figures in self.spearman.round(12).dropna(axis=1, how="all").items():
            tests = analyses.where(self.tests, set=str(name), statistic="spearman")
            row = {"set": name, "measure": figures.idxmax(), "spearman": figures.max()}
            rows += [row | test for test in tests.head(1).to_dict("records") or [{}]]
        names = ["set", "measure", "spearman", "worse", "difference", "p", "p_holm"]
        return pd.DataFrame(rows, columns=names).rename(
            columns={"worse": "next", "difference": "lead"}
        )

    def versus(self, one: str, other: str) -> pd.DataFrame:
        """By how much one measure's Spearman passes another's, on each set."""
        if unknown := {one, other} - set(self.spearman.index):
            labels = ", ".join(self.spearman.index)
            raise InputError(f"{min(unknown)!r} was not evaluated. The measures were: {labels}.")
        return pd.DataFrame(
            {"set": name}
            | analyses.difference(*(scored.estimates[m]["spearman_all"] for m in (one, other)))
            for name, scored in self.sets.items()
        )

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Every pair, with its rating and each measure's score."""
        return pd.concat(map(analyses.pair_scores, self.sets.values()), ignore_index=True)

    @cached_property
    def bands(self) -> pd.DataFrame:
        """Spearman by word frequency, polysemy and similarity intensity."""
        return pd.DataFrame(analyses.by_band(self.sets, self._bands))

    @cached_property
    def anova(self) -> pd.DataFrame:
        """One-way ANOVA between those bands, of the scores and of the errors of rank."""
        return pd.DataFrame(analyses.anova(self.sets, self._bands))

    @cached_property
    def friedman(self) -> pd.DataFrame:
        """Whether the measures differ over the sets, and over the bands."""
        results = {"sets": self.spearman[self.overview_sets], "bands": self.band_results}
        return pd.DataFrame(
            {"over": over} | analyses.friedman(analyses.complete(table))
            for over, table in results.items()
        )

    @cached_property
    def mcr(self) -> pd.DataFrame:
        """The mean correlation ratio: Spearman on nouns over Spearman on verbs."""
        sets = [self.sets[name] for name in self.overview_sets]
        return pd.DataFrame(analyses.mean_correlation_ratios(sets))

    @cached_property
    def proximity(self) -> pd.DataFrame:
        """How the measures correlate with each other."""
        return pd.DataFrame(
            {"set": name, "measure": label, "other": other, "spearman": value}
            for name, scored in self.sets.items()
            for label, row in analyses.proximity(scored).iterrows()
            for other, value in row.items()
        )

    @cached_property
    def ic(self) -> pd.DataFrame:
        """Each measure of information content again with intrinsic IC, against its own IC."""
        pairs = [scored.pairs for scored in self.sets.values()]
        own = {e.label: e.options.get("ic", self.graph.info.default_ic) for e in self.entries}
        rows = []
        for source in _INTRINSIC:
            entries = [
                replace(entry, options={**entry.options, "ic": source})
                for entry in self.entries
                if entry.uses_ic and own[entry.label] != source
            ]
            again = score_sets(self.graph, pairs, entries, self.resamples, self.seed)
            for name, scored in again.items():
                for label, found in scored.estimates.items():
                    new, old = (
                        found["spearman_all"],
                        self.sets[name].estimates[label]["spearman_all"],
                    )
                    gap = analyses.difference(new, old).values()
                    rows.append([name, label, str(own[label]), old.value, source, new.value, *gap])
        names = ["set", "measure", "ic", "spearman", "intrinsic", "intrinsic_spearman"]
        return pd.DataFrame(rows, columns=[*names, "difference", "low", "high", "p"])

    @property
    def overview_sets(self) -> list[str]:
        """The sets to average over: Yang and Yin's seven if all are here, and otherwise all."""
        return list(_OVERVIEW if self.has_overview else self.sets)

    @property
    def has_overview(self) -> bool:
        return all(map(self.has_published, _OVERVIEW))

    def has_published(self, name: str) -> bool:
        """Whether the published set of this name was evaluated."""
        return name in self.sets and bool(self.sets[name].pairs.credit)

    @cached_property
    def fitted(self) -> tuple[list[str], list[str]]:
        """The measures here that were fitted to ratings, and the sets here that flatter them."""
        labels = [
            e.label for e in self.entries if getattr(e.measure, "name", "") in FITTED_MEASURES
        ]
        names = list(filter(self.has_published, FLATTERING))
        return (labels, names) if labels and names else ([], [])

    def marked(self, name: Any) -> Any:
        """A measure's or a set's name, with a dagger if it is one of those."""
        return f"{name}†" if any(name in names for names in self.fitted) else name

    @property
    def in_depth_sets(self) -> list[str]:
        """The sets to look into: Yang and Yin's two and the user's own, or else all."""
        chosen = [n for n, s in self.sets.items() if n in _IN_DEPTH or not s.pairs.credit]
        return chosen or list(self.sets)

    @cached_property
    def band_results(self) -> pd.DataFrame:
        """Spearman for each measure in each band of the in-depth sets."""
        bands = self.bands[
            self.bands["set"].isin(self.in_depth_sets) & self.bands["level"].isin(LEVELS)
        ]
        keys = ["set", "factor", "level"]
        return bands.pivot_table("spearman", "measure", keys, sort=False)

    @cached_property
    def _bands(self) -> dict[str, list[Band]]:
        info, bands = self.graph.info, {}
        of_words = info.is_wordnet and self.options.get("lang", info.language) == info.language
        counts = None
        if of_words and info.language == "eng":
            try:
                counts = read_frequencies(data_file("bnc-lemma.al", self._data_dir))
            except DataError as error:
                say(f"Left out the bands of word frequency. {error}")
        for name, scored in self.sets.items():
            by_words = word_bands(self.graph.store, scored.pairs, counts) if of_words else ()
            bands[name] = [*by_words, *intensity_bands(scored.pairs)]
        return bands
