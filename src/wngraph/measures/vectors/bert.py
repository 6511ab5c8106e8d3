"""BERT's forward pass, which is short enough to spare users gigabytes of PyTorch.

Devlin, Chang, Lee and Toutanova (2019), "BERT: pre-training of deep bidirectional transformers
for language understanding", NAACL.
"""

from pathlib import Path

import numpy as np
from scipy.special import erf, softmax

from wngraph._base.arrays import Array, Ints
from wngraph.errors import require

_HEADS = 12


class Bert:
    """Gives each token's vector after this many layers, for texts of equal length."""

    def __init__(self, path: Path, layers: int) -> None:
        self._layers = layers
        self._weights = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): array
            for name, array in require("safetensors.numpy", "vectors").load_file(path).items()
        }

    def __call__(self, tokens: Ints) -> Array:
        word, place, kind = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        x = self._normalised(word[tokens] + place[: tokens.shape[1]] + kind[0], "embeddings")
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            attended = self._attention(x, f"{layer}.attention")
            x = self._normalised(x + attended, f"{layer}.attention.output")
            inner = self._linear(x, f"{layer}.intermediate.dense")
            inner *= (1 + erf(inner * 0.5**0.5)) / 2
            x = self._normalised(
                x + self._linear(inner, f"{layer}.output.dense"), f"{layer}.output"
            )
        return x

    def _attention(self, x: Array, name: str) -> Array:
        query, key, value = (
            self._linear(x, f"{name}.self.{part}").reshape(*x.shape[:2], _HEADS, -1).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        shares = softmax(query @ key.swapaxes(2, 3) * query.shape[3] ** -0.5, axis=3)
        return self._linear(
            (shares @ value).swapaxes(1, 2).reshape(x.shape), f"{name}.output.dense"
        )

    def _linear(self, x: Array, name: str) -> Array:
        rows = x.reshape(-1, x.shape[2]) @ self._weights[f"{name}.weight"].T
        return (rows + self._weights[f"{name}.bias"]).reshape(*x.shape[:2], -1)

    def _normalised(self, x: Array, name: str) -> Array:
        x = (x - x.mean(2, keepdims=True)) / np.sqrt(x.var(2, keepdims=True) + 1e-12)
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return x * gain + bias
