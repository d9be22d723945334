"""The event-reference method's sentence graph, as vis-network data."""

from __future__ import annotations

from typing import Any

import networkx as nx
import pyvis.network

from esln.draw import FILLS, LINK_COLOURS
from esln.model import Network
from esln.summarize import Settings, Summary

WIDTH, HEIGHT = 560, 220


def sentence_drawing(network: Network, settings: Settings, summary: Summary) -> dict[str, Any]:
    """A node is named by its article's number and its own. Its size is its importance."""
    from esln.summarize.reference import sentence_graph  # It loads SciPy.

    view = sentence_graph(network, settings, summary)
    shape: nx.Graph[int] = nx.Graph()
    shape.add_nodes_from(range(len(view.nodes)))
    shape.add_edges_from((edge.one, edge.other) for edge in view.edges)
    places = nx.spring_layout(shape, k=0.6, iterations=120, seed=0)
    numbers = {article: n for n, article in enumerate(network.articles, 1)}
    graph = pyvis.network.Network()
    for index, node in enumerate(view.nodes):
        article = node.sentence.article
        position = (network.parses[article].sentence_at(node.sentence.start) or 0) + 1
        fill, border = FILLS["told" if node.place else "event"]
        graph.add_node(
            index,
            label=f"{numbers[article]}.{position}",
            title=network.text(node.sentence),
            shape="circle",
            font={"size": round(9 + 11 * node.importance)},
            color={"background": fill, "border": border},
            x=round(places[index][0] * WIDTH),
            y=round(places[index][1] * HEIGHT),
        )
    for edge in view.edges:
        graph.add_edge(
            edge.one,
            edge.other,
            title=f"Shared events: {', '.join(edge.events)}" if edge.events else "Shared words",
            color=LINK_COLOURS["before"] if edge.events else "#8b93a166",
            width=min(1 + len(edge.events), 4),
        )
    nodes, edges, *_ = graph.get_network_data()
    return {"nodes": nodes, "edges": edges}
