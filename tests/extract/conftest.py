import datetime

import pytest

from esln.model import Article

WEDNESDAY = datetime.date(2024, 3, 13)


class Read:
    """A network, with its items looked up by their words."""

    def __init__(self, network):
        self.network = network

    def events(self, word):
        mentions = sorted(self.network.event_mentions.items())
        return [mention for span, mention in mentions if self.network.text(span) == word]

    def event(self, word):
        (mention,) = self.events(word)
        return mention

    def roles(self, word):
        return {a.role: self.network.text(a.span) for a in self.event(word).arguments}

    def concept(self, words):
        mentions = self.network.concept_mentions
        return next(m for span, m in mentions.items() if self.network.text(span) == words)

    def same_concept(self, one, other):
        concept_of = self.network.concept_of
        return concept_of[self.concept(one).span] is concept_of[self.concept(other).span]

    def count(self, *words):
        """How many events the mentions with these triggers make, if each article has one."""
        mentions = [mention for word in set(words) for mention in self.events(word)]
        assert len(mentions) == len(self.network.articles)
        return len({self.network.event_of[mention.span] for mention in mentions})

    @property
    def links(self):
        text = self.network.text
        return {(text(x.source), x.type, text(x.target)): x for x in self.network.links}


@pytest.fixture(scope="session")
def read(network_of):
    """Texts written on Wednesday 13 March 2024, unless another date is given."""

    def read(*texts, date=WEDNESDAY):
        articles = (Article(text, date=date) if isinstance(text, str) else text for text in texts)
        return Read(network_of(*articles))

    return read
