"""Which events are the same event (section 2.2)."""

from __future__ import annotations

import calendar
import datetime
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy import sparse

from esln.summarize.reference.events import SUBJECT, Analysis, ReferenceEvent

ROOT_WEIGHT = SUBJECT_WEIGHT = 2.0
THRESHOLD = 0.5
Pair = tuple[int, int]


def inverse_frequencies(sentences: Sequence[Analysis]) -> dict[str, float]:
    """Each word's IDF, with the story's sentences as the documents."""
    counts = Counter(chain.from_iterable(s.words for s in sentences))
    return {word: math.log((len(sentences) + 1) / count) for word, count in counts.items()}


class Similarity:
    """Events are numbered as given. `similar[a, b]` is the share of a's words that b has too.

    That share is the average of each category's existence ratio, weighted by the category and
    by the IDF of its words. It is kept for pairs with one root and polarity, consistent dates,
    and `THRESHOLD` of their weight in common. A person's `same` and `distinct` pairs overrule it.
    """

    def __init__(
        self,
        events: Sequence[ReferenceEvent],
        idf: Mapping[str, float],
        same: Iterable[Pair] = (),
        distinct: Iterable[Pair] = (),
    ) -> None:
        modifiers = _modifier_weights(events, idf)
        roots = ROOT_WEIGHT * np.array([idf.get(event.root, 0.0) for event in events])
        total = roots + modifiers.sum(axis=1)
        pairs = (modifiers @ modifiers.sign().T).tocoo()
        one, other = pairs.row, pairs.col
        shared = pairs.data + roots[one]
        earliest, latest = np.array([_possible_days(e) for e in events]).reshape(-1, 2).T
        keep = (
            (2 * shared >= THRESHOLD * (total[one] + total[other]))
            & (earliest[one] <= latest[other])
            & (earliest[other] <= latest[one])
            & (one != other)
        )
        size = (len(events), len(events))
        found = sparse.csr_array(((shared / total[one])[keep], (one[keep], other[keep])), size)
        found = found.maximum(_marked(same, size))
        self.similar: sparse.csr_array = found - found.multiply(_marked(distinct, size))

    def matches(self, event: int) -> dict[int, float]:
        """The events similar to this one, each with the share of this one that it tells."""
        row = slice(*self.similar.indptr[event : event + 2])
        others, shares = self.similar.indices[row].tolist(), self.similar.data[row].tolist()
        return dict(zip(others, shares, strict=True))


def _modifier_weights(
    events: Sequence[ReferenceEvent], idf: Mapping[str, float]
) -> sparse.csr_array:
    """A column is one modifier of one root, so that only events with that root ever meet."""
    columns: dict[tuple[str, bool, tuple[str, str]], int] = {}
    indices, ends = [], [0]
    for event in events:
        root, negative = event.root, event.negative
        for modifier in dict.fromkeys(event.modifiers):
            indices.append(columns.setdefault((root, negative, modifier), len(columns)))
        ends.append(len(indices))
    weights = np.array(
        [
            idf.get(word, 1.0) * (SUBJECT_WEIGHT if category == SUBJECT else 1)
            for _, _, (category, word) in columns
        ]
    )
    return sparse.csr_array((weights[indices], indices, ends), (len(events), len(columns)))


def _marked(pairs: Iterable[Pair], size: Pair) -> sparse.csr_array:
    both = np.array([*{p for a, b in pairs for p in ((a, b), (b, a))}], int).reshape(-1, 2)
    return sparse.csr_array((np.ones(len(both)), tuple(both.T)), size)


def _possible_days(event: ReferenceEvent) -> Pair:
    """When it can have happened. Without a date, that is any day up to its article's."""
    if event.date:
        return _days(event.date)
    return 0, (event.article_date or datetime.date.max).toordinal()


@lru_cache(maxsize=1024)
def _days(date: str) -> Pair:
    first = datetime.date.fromisoformat(f"{date}-01-01"[:10])
    days = (365 + calendar.isleap(first.year), calendar.monthrange(first.year, first.month)[1], 1)
    return first.toordinal(), first.toordinal() + days[date.count("-")] - 1
