"""A network small enough to check by hand: each word of two texts is an event or a concept."""

import re

from esln.model import (
    Argument,
    Article,
    ConceptMention,
    Coreference,
    EventMention,
    Link,
    Network,
    Parse,
    Reading,
    Span,
    TimeExpression,
)

ONE = Article("Ann hit Bob Monday. Bob fell down.")
TWO = Article("Cy struck Bob. Bob slapped Cy.")


def at(article, words, nth=0):
    match = list(re.finditer(words, article.text))[nth]
    return Span(article.id, *match.span())


ANN, HIT, BOB, MONDAY, FELL = (at(ONE, word) for word in ("Ann", "hit", "Bob", "Monday", "fell"))
CY, STRUCK, SLAPPED = (at(TWO, word) for word in ("Cy", "struck", "slapped"))


def event(span, **roles):
    arguments = tuple(Argument(role, filler, concept=filler) for role, filler in roles.items())
    return EventMention(span, arguments=arguments, confidence=0.8)


def parse(article, times=()):
    words = [match.span() for match in re.finditer(r"\w+|\.", article.text)]
    stops = [index + 1 for index, (start, _) in enumerate(words) if article.text[start] == "."]
    starts, ends = zip(*words, strict=True)
    sentences = tuple(zip([0, *stops], stops, strict=False))
    return Parse("en", starts, ends, sentences=sentences, times=times)


def build(fell=FELL, *extra):
    """hit = struck = slapped, and hit causes fell."""
    first = (
        ConceptMention(ANN),
        ConceptMention(BOB),
        event(HIT, actor=ANN, receiver=BOB),
        event(fell),
        Link(HIT, fell, "cause"),
    )
    second = (ConceptMention(CY), event(STRUCK, actor=CY), event(SLAPPED))
    monday = TimeExpression(MONDAY.start, MONDAY.end, "2031-03-03", relative=True)
    return Network.build(
        [Reading(ONE, parse(ONE, (monday,)), first), Reading(TWO, parse(TWO), second)],
        [Coreference("event", STRUCK, HIT), Coreference("event", SLAPPED, STRUCK), *extra],
    )


def changes_of(network, *edits):
    changes = []
    for edit in edits:
        changes += edit.changes(network.revised(changes))
    return changes


def edited(network, *edits):
    return network.revised(changes_of(network, *edits))


def groups(network):
    return {frozenset(mention.span for mention in event.mentions) for event in network.events}


def contents(network):
    """All that a reader of the network can see."""
    return (
        [cluster.mentions for cluster in (*network.events, *network.concepts)],
        set(network.links),
        set(network.rejected_links),
        dict(network.rejected_events),
        {article: reviews for article, reviews in network.annotations.reviews.items() if reviews},
    )
