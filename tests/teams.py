"""Annotations written out by hand, for tests of what several annotators made of one story."""

from esln import edits
from esln.model import Argument, Coreference, EventMention, Link, Review, Span, Status
from tests.stories import BRIDGE, span_of

FIRST, SECOND = BRIDGE


def at(words):
    """A span in the first article or, after "2:", in the second."""
    return span_of(SECOND, words[2:]) if words.startswith("2:") else span_of(FIRST, words)


def event(trigger, negated=False, **roles):
    arguments = tuple(Argument(role, at(words)) for role, words in roles.items())
    return EventMention(at(trigger), arguments=arguments, negated=negated, status=Status.ADDED)


def link(source, kind, target):
    return Link(at(source), at(target), kind, status=Status.ADDED)


def merge(one, other):
    return Coreference("event", at(one), at(other), status=Status.ADDED)


def annotate(project, name, *changes, articles=(FIRST,), visible=False):
    """Add these changes to a layer, and mark the articles reviewed with nothing else in them."""
    reviews = [Review(Span(a.id, 0, len(a.text)), True, visible) for a in articles]
    project.layer(name).apply(edits.Adopt((*changes, *reviews), "Annotated"))
