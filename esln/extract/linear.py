"""Linear models over named features: scoring, explaining, fitting and storing them."""

from __future__ import annotations

import gzip
import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, repeat
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from esln.model import Evidence, ModelError

Features = list[str]
Floats = NDArray[np.float64]

BIAS = "bias"
FEATURES_SHOWN = 4
FORMAT = 1


class _Stored(msgspec.Struct):
    format: int
    labels: tuple[str, ...]
    weights: dict[str, tuple[float, ...]]


@dataclass(frozen=True, eq=False)
class LinearModel:
    """A weight for each feature and label. A model with one label gives a bare score."""

    labels: tuple[str, ...]
    weights: dict[str, tuple[float, ...]]

    @cached_property
    def _table(self) -> tuple[dict[str, int], Floats]:
        """Each feature's row. Row 0 is for those that the model does not know."""
        rows = {feature: row for row, feature in enumerate(self.weights, 1)}
        return rows, np.array([(0.0,) * len(self.labels), *self.weights.values()])

    def scores(self, cases: Sequence[Features]) -> Floats:
        """A row for each case and a column for each label. Every case has a feature."""
        rows, matrix = self._table
        if not cases:
            return matrix[:0]
        active = np.fromiter(map(rows.get, chain.from_iterable(cases), repeat(0)), np.intp)
        starts = [0, *accumulate(map(len, cases[:-1]))]
        scores: Floats = np.add.reduceat(matrix[active], starts) + matrix[rows.get(BIAS, 0)]
        return scores

    def probabilities(self, cases: Sequence[Features]) -> Floats:
        """Of each label: maximum entropy, which for one label is the logistic function."""
        scores = self.scores(cases)
        if len(self.labels) == 1:
            scores = np.hstack([scores, np.zeros_like(scores)])
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares[:, : len(self.labels)]

    def evidence(self, rule: str, features: Features, label: int = 0, sign: int = 1) -> Evidence:
        """The features that speak most for the label or, with a negative sign, against it."""
        known = self.weights
        weighed = [(sign * known[name][label], name) for name in features if name in known]
        weighed.sort(reverse=True)
        return Evidence(
            rule, tuple((name, sign * weight) for weight, name in weighed[:FEATURES_SHOWN])
        )

    def save(self, path: Path) -> None:
        stored = msgspec.json.encode(_Stored(FORMAT, self.labels, self.weights))
        path.write_bytes(gzip.compress(stored, mtime=0))

    @classmethod
    def load(cls, path: Path) -> LinearModel:
        try:
            stored = msgspec.json.decode(gzip.decompress(path.read_bytes()), type=_Stored)
        except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
            raise ModelError(f"{path} is not a model ({error}). Train it again.") from error
        if stored.format != FORMAT:
            raise ModelError(f"{path} was trained by another version. Train it again.")
        return cls(stored.labels, stored.weights)


def softmax(scores: list[float]) -> list[float]:
    top = max(scores)
    odds = [math.exp(score - top) for score in scores]
    total = sum(odds)
    return [share / total for share in odds]
