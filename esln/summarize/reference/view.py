"""The most important part of the sentence graph, as plain records to draw."""

from __future__ import annotations

import numpy as np
from msgspec import Struct

from esln.model import Network, Span
from esln.summarize.reference.graph import graph_of
from esln.summarize.settings import Settings
from esln.summarize.summary import Summary

WORD_LINKS_EACH = 2


class Node(Struct, frozen=True):
    """`importance` is a share of the highest. `place` is the sentence's in the summary, from 1."""

    sentence: Span
    importance: float
    place: int | None


class Edge(Struct, frozen=True):
    """Two nodes' places in the view, and the roots of the events that they share, if any."""

    one: int
    other: int
    events: tuple[str, ...]


class GraphView(Struct, frozen=True):
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    total: int


def sentence_graph(
    network: Network, settings: Settings, summary: Summary, limit: int = 40
) -> GraphView:
    """The summary's sentences and the best others: all their event links, and the strongest
    word links of each."""
    graph = graph_of(network)
    importance = graph.importance(settings.query, settings.alpha, settings.beta)
    places = {graph.story.number(s.sources[0]): n for n, s in enumerate(summary.sentences, 1)}
    shown = sorted(range(len(importance)), key=lambda n: (n not in places, -importance[n]))
    shown = shown[: max(limit, len(places))]
    index = {number: place for place, number in enumerate(shown)}
    shared: dict[tuple[int, int], dict[str, None]] = {}
    for one, number in enumerate(shown):
        for event in graph.events_of(number):
            for match in graph.similarity.matches(event):
                if one < (other := index.get(graph.sentence_of(match), -1)):
                    shared.setdefault((one, other), {})[graph.events[event].root] = None
    words = (graph.words[shown] @ graph.words[shown].T).toarray()
    np.fill_diagonal(words, 0)
    for one, row in enumerate(words):
        for other in np.argsort(-row, kind="stable")[:WORD_LINKS_EACH].tolist():
            if row[other]:
                shared.setdefault((min(one, other), max(one, other)), {})
    top = importance.max()
    return GraphView(
        tuple(
            Node(graph.sentences[n].span, float(importance[n] / top), places.get(n)) for n in shown
        ),
        tuple(Edge(*ends, tuple(roots)) for ends, roots in shared.items()),
        len(importance),
    )
