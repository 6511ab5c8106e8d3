"""Text models: fetched on first use, and asked about each text only once."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Ints
from wngraph._base.downloads import cause_of, has_hash
from wngraph._base.home import home, say
from wngraph._base.jit import in_threads
from wngraph.errors import DataError, require

Network = Callable[[Ints], Array]  # from token numbers to token vectors, a text to a row

_MOST_TOKENS = 256
_MOST_CHARACTERS = 5000
_BATCH = 32
_SAVED_AT_ONCE = 2048  # an interruption loses no more texts than this
_WORTH_TELLING = 20_000


@dataclass(frozen=True, eq=False)
class Model:
    """A model on the Hugging Face Hub, pinned to a commit."""

    repository: str
    revision: str
    hashes: dict[str, str]  # the SHA-256 of its tokenizer, and then of its weights
    load: Callable[[Path], Network]
    width: int

    def embed(self, texts: Sequence[str], workers: int | None) -> Array:
        """The mean of each text's token vectors, at unit length, in float16."""
        vectors = np.empty((len(texts), self.width), np.float16)
        places: dict[str, int] = {}
        firsts = [places.setdefault(_plain(text), place) for place, text in enumerate(texts)]
        with self._saved() as saved:
            new = []
            for text, place in places.items():
                row = saved.execute("SELECT vector FROM vectors WHERE text = ?", (text,)).fetchone()
                if row:
                    vectors[place] = np.frombuffer(row[0], "<f2")
                else:
                    new.append(text)
            for some in _in_parts(sorted(new, key=len)):
                made = vectors[[places[text] for text in some]] = self._run(some, workers)
                with saved:
                    rows = zip(some, map(np.ndarray.tobytes, made), strict=True)
                    saved.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        return vectors[firsts]

    def in_context(self, sentences: Sequence[Sequence[str]], workers: int | None) -> Array:
        """A row for each word of each sentence: the sum of its tokens' vectors there."""
        tokenizer, network = _loaded(self)
        starts = np.cumsum([0, *map(len, sentences)])
        vectors = np.zeros((starts[-1], self.width), np.float32)

        def run(first: int, last: int) -> None:
            for row in range(first, last):
                words = [tokenizer.encode(_plain(word)).ids for word in sentences[row]]
                inner = [(i, token) for i, ids in enumerate(words) for token in ids[1:-1]]
                if inner := inner[:_MOST_TOKENS]:
                    owners, tokens = zip(*inner, strict=True)
                    made = network(np.array([[words[0][0], *tokens, words[0][-1]]], np.int64))
                    np.add.at(vectors, starts[row] + owners, made[0, 1:-1])

        in_threads(run, len(sentences), workers)
        return vectors

    def _run(self, texts: list[str], workers: int | None) -> Array:
        tokenizer, network = _loaded(self)
        tokens = [tokenizer.encode(text).ids for text in texts]
        batches = []  # each of one length, so that no work goes into padding
        by_length = sorted(range(len(texts)), key=lambda i: len(tokens[i]))
        for _, group in groupby(by_length, key=lambda i: len(tokens[i])):
            rows = list(group)
            batches += [rows[first : first + _BATCH] for first in range(0, len(rows), _BATCH)]
        vectors = np.empty((len(texts), self.width), "<f2")

        def run(first: int, last: int) -> None:
            for rows in batches[first:last]:
                means = network(np.array([tokens[i] for i in rows], np.int64)).mean(axis=1)
                vectors[rows] = means / np.linalg.norm(means, axis=1, keepdims=True)

        in_threads(run, len(batches), workers)
        return vectors

    @contextmanager
    def _saved(self) -> Iterator[sqlite3.Connection]:
        path = home() / "cache" / f"{self.repository.split('/')[1]}-{self.revision[:8]}.sqlite"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=120)) as saved:
                saved.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector)")
                yield saved
        except (OSError, sqlite3.Error) as error:
            raise DataError(
                f"Cannot keep text vectors in {path} ({error}). Delete that file if it is "
                "damaged, or set WNGRAPH_HOME to a folder that you can write in."
            ) from error


def _plain(text: str) -> str:
    return text[:_MOST_CHARACTERS].encode(errors="replace").decode()


def _in_parts(texts: list[str]) -> Iterator[list[str]]:
    from tqdm import tqdm

    if many := len(texts) >= _WORTH_TELLING:
        say(f"Embedding {len(texts):,} texts. This is done once, and can be interrupted.")
    with tqdm(total=len(texts), unit=" texts", disable=None if many else True) as progress:
        for first in range(0, len(texts), _SAVED_AT_ONCE):
            yield (part := texts[first : first + _SAVED_AT_ONCE])
            progress.update(len(part))


@cache
def _loaded(model: Model) -> tuple[Any, Network]:
    tokenizers = require("tokenizers", "vectors")
    vocabulary, weights = (_fetched(model, name) for name in model.hashes)
    tokenizer = tokenizers.Tokenizer.from_file(str(vocabulary))
    tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(max_length=_MOST_TOKENS)
    return tokenizer.compile(), model.load(weights)


def _fetched(model: Model, name: str) -> Path:
    hub = require("huggingface_hub", "vectors")
    command = f"hf download {model.repository} {' '.join(model.hashes)} --revision {model.revision}"
    path = hub.try_to_load_from_cache(model.repository, name, revision=model.revision)
    if not isinstance(path, str):
        say(f"Downloading {name} of {model.repository} ...")
        try:
            path = hub.hf_hub_download(model.repository, name, revision=model.revision)
        except Exception as error:  # the errors of its HTTP client share no base with its own
            raise DataError(
                f"Could not download the model {model.repository} ({cause_of(error)}). "
                f"With a network, run: {command}"
            ) from error
    if not has_hash(Path(path), model.hashes[name]):
        raise DataError(f"{path} has the wrong hash. Run: {command} --force-download")
    return Path(path)


def _onnx(path: Path) -> Network:
    runtime = require("onnxruntime", "vectors")
    runtime.disable_telemetry_events()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1  # batches are shared out instead, which survives a fork
    session = runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def network(tokens: Ints) -> Array:
        masks = {"attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        return session.run(None, {"input_ids": tokens, **masks})[0]

    return network


def _bert(path: Path, layers: int) -> Network:
    from wngraph.measures.vectors.bert import Bert

    return Bert(path, layers)


# Not its int8 file, whose result for a text depends on the rest of the batch and on the processor.
MINILM = Model(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    },
    _onnx,
    384,
)
PARAPHRASE = Model(
    "sentence-transformers/paraphrase-MiniLM-L6-v2",
    "c9a2bfebc254878aee8c3aca9e6844d5bbb102d1",
    {
        "tokenizer.json": "5fd1c882abbd30517dced455a2c9768945ec726b96727927e4959348d9de550b",
        "model.safetensors": "2ce4480dc3b2f8edeee50c43765c72768e79fc0113d3f73773dded4887cca298",
    },
    partial(_bert, layers=6),
    384,
)
BERT = Model(
    "google-bert/bert-base-uncased",
    "86b5e0934494bd15c9632b12f734a8a67f723594",
    {
        "tokenizer.json": "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
        "model.safetensors": "68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3",
    },
    partial(_bert, layers=11),
    768,
)
