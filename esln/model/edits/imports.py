"""Taking in annotations that were made or corrected in another tool."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from esln.model.clusters import Clustering
from esln.model.edits.base import Edit, M, corrected
from esln.model.edits.links import corrected_link
from esln.model.items import (
    KINDS,
    Change,
    Coreference,
    EventMention,
    Kind,
    Link,
    Mention,
    Review,
    Status,
)
from esln.model.network import Network
from esln.model.spans import Span

_MENTION_FIELDS = (
    *("type", "note", "labels", "negated", "modality", "speaker", "date", "arguments"),
    *("name", "form", "attributes"),
)


class Import(Edit, frozen=True, dict=True):
    """Make a layer agree with some files.

    What the files lack is deleted from the `complete` articles. In the others, the layer's
    decisions stand. Items of the `returning` articles began as an export, so one that is still
    the same keeps its status, and one that differs is a correction.
    """

    items: tuple[Change, ...] = ()
    reviews: tuple[Review, ...] = ()
    complete: frozenset[str] = frozenset()
    returning: frozenset[str] = frozenset()

    def changes(self, network: Network) -> list[Change]:
        files = self._files(network)
        # In an unedited article, a mention that the layer has since resized must not come back.
        moved = {
            item.span
            for item in self.items
            if isinstance(item, Mention) and self._resized(network, item)
        }
        current = (item for item in self.items if moved.isdisjoint(_spans(item)))
        taken = (self._taken(network, files, item) for item in current)
        return [*self._lacking(network, files), *filter(None, taken), *self.reviews]

    @staticmethod
    def overruled(network: Network, changes: Iterable[Change]) -> int:
        """How many annotations its changes delete, and how many decisions they alter."""
        count = 0
        for change in changes:
            held = _current(network, change) if isinstance(change, Mention | Link) else None
            decided = held is not None and held.status is not Status.PREDICTED and held != change
            count += decided or getattr(change, "status", None) is Status.REJECTED
        return count

    def describe(self, network: Network) -> str:
        return "Imported annotations"

    def _files(self, network: Network) -> Network:
        articles = {span.article for item in self.items for span in _spans(item)}
        held = {key: network.articles[key] for key in articles}
        return dataclasses.replace(network.blank(), articles=held).revised(self.items)

    def _resized(self, network: Network, item: Mention) -> bool:
        if item.span.article in self.complete or _current(network, item) is not None:
            return False
        clustering = network.annotations.of(_kind(item))
        return item.span.article in self.returning and any(
            item.span.overlap(span) and span not in self._marked
            for span in clustering.within(item.span.article)
            if clustering.mentions[span].status in (Status.CORRECTED, Status.ADDED)
        )

    @cached_property
    def _marked(self) -> set[Span]:
        return {item.span for item in self.items if isinstance(item, Mention)}

    def _taken(self, network: Network, files: Network, item: Change) -> Change | None:
        if isinstance(item, Coreference):
            return item if self._joins(network, item) else None
        if not isinstance(item, Mention | Link) or (current := _current(network, item)) is None:
            return item
        article, undecided = _spans(item)[0].article, current.status is Status.PREDICTED
        if item.status is Status.PREDICTED and not self._retyped(current, item):
            noted = undecided and item.note and not current.note
            return replace(current, note=item.note) if noted else None
        if article not in self.returning:
            return item
        if not (undecided or article in self.complete):
            return None
        if current.status is Status.REJECTED:
            return item
        updated = (
            _link_as(current, item) if isinstance(item, Link) else _mention_as(current, item, files)
        )
        if updated.status is Status.PREDICTED:
            updated = replace(updated, status=Status.ACCEPTED)
        return None if updated == current else updated

    def _retyped(self, current: Any, item: Mention | Link) -> bool:
        """Whether a link that is still marked as predicted was given another type in the file."""
        edited = isinstance(item, Link) and item.source.article in self.complete
        return edited and current.status is Status.PREDICTED and current.type != item.type

    def _joins(self, network: Network, pair: Coreference) -> bool:
        clustering, ends = network.annotations.of(pair.kind), {pair.mention, pair.other}
        known = [p for p in clustering.pairs.get(pair.mention, ()) if {p.mention, p.other} == ends]
        if pair.status is Status.PREDICTED:
            cluster = clustering.cluster_of.get(pair.mention)
            return cluster is None or cluster is not clustering.cluster_of.get(pair.other)
        split = any(other.status is Status.REJECTED for other in known)
        return not split or any(end.article in self.complete for end in ends)

    def _lacking(self, network: Network, files: Network) -> Iterator[Change]:
        """Deletions. Another tool's files are silent on predictions and on other articles."""

        def gone(item: Mention | Link, article: str) -> bool:
            undecided = item.status is Status.PREDICTED and article not in self.returning
            return article in self.complete and not undecided and _current(files, item) is None

        for kind in KINDS:
            ours, theirs = network.annotations.of(kind), files.annotations.of(kind)
            for span, mention in ours.mentions.items():
                if gone(mention, span.article):
                    yield replace(mention, status=Status.REJECTED)
            for span, cluster in theirs.cluster_of.items():
                for other in self._partners(ours, span) if span.article in self.complete else ():
                    apart = theirs.cluster_of.get(other, cluster) is not cluster
                    if apart and self._could_join(span, other):
                        yield Coreference(kind, span, other, status=Status.REJECTED)
        marked = files.event_mentions.keys() | files.concept_mentions.keys()
        for link in network.annotations.links.values():
            ends = link.source, link.target
            held = marked.issuperset(ends) and self._could_join(*ends)
            if held and link.status is not Status.REJECTED and gone(link, link.source.article):
                yield replace(link, status=Status.REJECTED)

    def _partners(self, clustering: Clustering[Any], span: Span) -> list[Span]:
        """A person's merges and, since a review settles no others, any across articles."""
        members = clustering.cluster_of[span].mentions if span in clustering.cluster_of else ()
        far = [m.span for m in members if m.span.article != span.article]
        return list(dict.fromkeys([*clustering.must_linked(span), *far]))

    def _could_join(self, one: Span, other: Span) -> bool:
        return one.article == other.article or {one.article, other.article} <= self.returning


def _spans(item: Change) -> tuple[Span, ...]:
    if isinstance(item, Link):
        return item.source, item.target
    return (item.mention, item.other) if isinstance(item, Coreference) else (item.span,)


def _kind(mention: Mention) -> Kind:
    return "event" if isinstance(mention, EventMention) else "concept"


def _current(network: Network, item: Mention | Link) -> Any:
    if isinstance(item, Link):
        return network.annotations.links.get(item.key)
    clustering = network.annotations.of(_kind(item))
    return clustering.mentions.get(item.span) or clustering.rejected.get(item.span)


def _link_as(current: Link, item: Link) -> Link:
    if item.source.article == item.target.article:  # Others have no place for a note.
        current = replace(current, note=item.note, labels=item.labels)
    if (current.source, current.type) == (item.source, item.type):
        return current
    return corrected_link(current, item.source, item.target, item.type)


def _mention_as(current: M, item: Mention, files: Network) -> M:
    fields = {
        name: getattr(item, name)
        for name in _MENTION_FIELDS
        if hasattr(item, name) and _held(current, name, files) != _held(item, name, files)
    }
    if "arguments" in fields and isinstance(current, EventMention):
        fields["arguments"] += tuple(
            a for a in current.arguments if a.span.article not in files.articles
        )
    if fields.keys() <= {"note"}:
        return replace(current, **fields)
    return corrected(current, **fields)


def _held(mention: Mention, name: str, files: Network) -> object:
    """As much of a value as the files can hold."""

    def marked(span: Span | None, article: str) -> Span | None:
        known = span in files.concept_mentions or span in files.event_mentions
        return span if span and known and span.article == article else None

    value = getattr(mention, name)
    if name == "arguments":
        return {
            (a.role, a.span, marked(a.concept, a.span.article), marked(a.event, a.span.article))
            for a in value
            if a.span.article in files.articles
        }
    if name == "attributes":
        return {(a.relation, a.span) for a in value if a.span.article == mention.span.article}
    return value and marked(value, value.article) if name == "speaker" else value
