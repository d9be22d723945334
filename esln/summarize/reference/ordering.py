"""The order of the chosen sentences (section 2.4, step 2b)."""

from __future__ import annotations

from collections.abc import Collection

from esln.model import Network
from esln.summarize.reference.graph import SentenceGraph


def order(network: Network, graph: SentenceGraph, chosen: Collection[int]) -> list[int]:
    """By article date and place in the article, which is how sentences are numbered.

    Within a day, a sentence follows any that is similar to an earlier one of its own article.
    Where such constraints conflict, the order of the articles decides.
    """
    waiting = sorted(chosen)
    after = {n: {m for m in waiting if _follows(network, graph, n, m)} for n in waiting}
    ordered = []
    while waiting:
        day = [n for n in waiting if _same_day(network, graph, n, waiting[0])]
        ordered.append(next((n for n in day if after[n].isdisjoint(waiting)), waiting[0]))
        waiting.remove(ordered[-1])
    return ordered


def _follows(network: Network, graph: SentenceGraph, sentence: int, other: int) -> bool:
    here = graph.sentences[sentence]
    if here.span.article == graph.sentences[other].span.article:
        return other < sentence
    earlier = range(sentence - here.position, sentence)
    return _same_day(network, graph, sentence, other) and any(
        n in earlier for n in graph.retellings(other)
    )


def _same_day(network: Network, graph: SentenceGraph, one: int, other: int) -> bool:
    first, second = (network.articles[graph.sentences[n].span.article] for n in (one, other))
    return first.date == second.date
