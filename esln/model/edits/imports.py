"""Taking in annotations that were made or corrected in another tool."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from esln.model.edits.base import Edit, M, corrected
from esln.model.items import (
    KINDS,
    Basis,
    Change,
    Coreference,
    EventMention,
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


class Import(Edit, frozen=True):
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
        files = network.blank().revised(self.items)
        taken = (self._taken(network, files, item) for item in self.items)
        return [*self._lacking(network, files), *filter(None, taken), *self.reviews]

    def deletions(self, network: Network) -> int:
        return len(list(self._lacking(network, network.blank().revised(self.items))))

    def describe(self, network: Network) -> str:
        return "Imported annotations"

    def _taken(self, network: Network, files: Network, item: Change) -> Change | None:
        if isinstance(item, Coreference):
            return item if self._joins(network, item) else None
        if not isinstance(item, Mention | Link):
            return item
        article = (item.source if isinstance(item, Link) else item.span).article
        current = _current(network, item)
        if current is None or article not in self.returning:
            return item
        undecided = current.status is Status.PREDICTED
        if item.status is Status.PREDICTED or not (undecided or article in self.complete):
            return None
        if current.status is Status.REJECTED:
            return item
        updated = (
            _link_as(current, item) if isinstance(item, Link) else _mention_as(current, item, files)
        )
        if updated.status is Status.PREDICTED:
            updated = replace(updated, status=Status.ACCEPTED)
        return None if updated == current else updated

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
                for other in ours.must_linked(span) if span.article in self.complete else ():
                    apart = theirs.cluster_of.get(other, cluster) is not cluster
                    if apart and self._could_join(span, other):
                        yield Coreference(kind, span, other, status=Status.REJECTED)
        marked = files.event_mentions.keys() | files.concept_mentions.keys()
        for link in network.annotations.links.values():
            ends = link.source, link.target
            held = marked.issuperset(ends) and self._could_join(*ends)
            if held and link.status is not Status.REJECTED and gone(link, link.source.article):
                yield replace(link, status=Status.REJECTED)

    def _could_join(self, one: Span, other: Span) -> bool:
        return one.article == other.article or {one.article, other.article} <= self.returning


def _current(network: Network, item: Mention | Link) -> Any:
    if isinstance(item, Link):
        return network.annotations.links.get(item.key)
    clustering = network.annotations.of("event" if isinstance(item, EventMention) else "concept")
    return clustering.mentions.get(item.span) or clustering.rejected.get(item.span)


def _link_as(current: Link, item: Link) -> Link:
    if item.source.article == item.target.article:  # Others have no place for a note.
        current = replace(current, note=item.note, labels=item.labels)
    if (current.source, current.type) == (item.source, item.type):
        return current
    status = Status.ADDED if current.status is Status.ADDED else Status.CORRECTED
    changed = replace(current, source=item.source, target=item.target, type=item.type)
    return replace(changed, status=status, basis=Basis.PERSON, original=current.original or current)


def _mention_as(current: M, item: Mention, files: Network) -> M:
    fields = {
        name: getattr(item, name)
        for name in _MENTION_FIELDS
        if hasattr(item, name) and _held(current, name, files) != _held(item, name, files)
    }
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
