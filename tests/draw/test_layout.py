from itertools import combinations

import networkx as nx
import pytest

from esln.draw.layout import arrange


@pytest.mark.parametrize("seed", range(8))
def test_nodes_never_overlap_and_keep_their_places_as_the_graph_grows(seed):
    graph = nx.relabel_nodes(nx.gnm_random_graph(40, 45, seed), str)
    first = arrange(graph.subgraph(map(str, range(15))), {"0": (40.3, -7.6)})
    grown = arrange(graph, first)
    assert first["0"] == (40.3, -7.6)
    assert first.items() <= grown.items()
    for (x1, y1), (x2, y2) in combinations(grown.values(), 2):
        assert abs(x1 - x2) > 0.9 or abs(y1 - y2) > 0.9
