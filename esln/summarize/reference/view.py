"""The most important part of the sentence graph, as plain records to draw."""

from __future__ import annotations

import numpy as np
from msgspec import Struct

from esln.model import Network, Span
from esln.summarize.reference.graph import SentenceGraph, graph_of
from esln.summarize.settings import Settings
from esln.summarize.summary import Summary

EVENT_LINKS_EACH, WORD_LINKS_EACH = 2, 1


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


def sentence_graph(
    network: Network, settings: Settings, summary: Summary, limit: int = 40
) -> GraphView:
    """The summary's sentences and the best others, with the strongest links of each."""
    graph = graph_of(network)
    importance = graph.importance(settings.query, settings.alpha, settings.beta)
    places = {graph.story.number(s.sources[0]): n for n, s in enumerate(summary.sentences, 1)}
    shown = sorted(range(len(importance)), key=lambda n: (n not in places, -importance[n]))
    shown = shown[: max(limit, len(places))]
    by_event = graph.event_links[shown][:, shown].toarray()
    by_word = (graph.words[shown] @ graph.words[shown].T).toarray()
    np.fill_diagonal(by_word, 0)
    pairs = {
        (min(one, other), max(one, other))
        for weights, count in ((by_event, EVENT_LINKS_EACH), (by_word, WORD_LINKS_EACH))
        for one, row in enumerate(weights)
        for other in np.argsort(-row, kind="stable")[:count].tolist()
        if row[other]
    }
    top = importance.max()
    return GraphView(
        tuple(
            Node(graph.sentences[n].span, float(importance[n] / top), places.get(n)) for n in shown
        ),
        tuple(Edge(a, b, _shared(graph, shown[a], shown[b])) for a, b in sorted(pairs)),
    )


def _shared(graph: SentenceGraph, one: int, other: int) -> tuple[str, ...]:
    matches, there = graph.similarity.matches, graph.events_of(other)
    events = (event for event in graph.events_of(one) if matches(event).keys() & there)
    return tuple(dict.fromkeys(graph.events[event].root for event in events))
