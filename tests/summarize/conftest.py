import pytest

from esln.summarize import Settings, draft


@pytest.fixture
def told(network_of):
    """The summary's text for a network, or for one made of these articles, with room for all."""

    def told(*sources, **settings):
        network = sources[0] if hasattr(sources[0], "annotations") else network_of(*sources)
        return draft(network, Settings(**{"coherence": "off", **settings})).text

    return told


@pytest.fixture
def find():
    """The span of the nth event or concept mention with exactly these words."""

    def find(network, words, kind="event", nth=0):
        order = list(network.articles)
        spans = [s for s in network.annotations.of(kind).mentions if network.text(s) == words]
        return sorted(spans, key=lambda span: (order.index(span.article), span.start))[nth]

    return find


@pytest.fixture
def edited():
    def edited(network, *edits):
        for edit in edits:
            network = network.revised(edit.changes(network))
        return network

    return edited
