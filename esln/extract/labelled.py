"""Labelled articles, laid over their parses."""

from __future__ import annotations

import datetime
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct

from esln.extract.document import Document
from esln.model import Article, InputError, Range


class Marked(Struct):
    start: int
    end: int
    id: str | int = ""
    role: str = ""
    cluster: str | int | None = None
    arguments: list[Marked] = []


class MarkedLink(Struct):
    source: str | int
    target: str | int
    type: str | None = None


class Labels(Struct):
    """A record in the format that `esln train` reads. Without `annotated`, all of it is."""

    text: str
    layers: list[str]
    id: str | int = ""
    date: str | None = None
    topic: str | int | None = None
    annotated: list[Range] | None = None
    partial: list[str] = []
    events: list[Marked] = []
    entities: list[Marked] = []
    links: list[MarkedLink] = []
    link_types: list[str] = []
    other_links: list[MarkedLink] = []


def read_labels(record: Mapping[str, Any]) -> tuple[Article, Labels]:
    try:
        labels = msgspec.convert(record, Labels)
        date = datetime.date.fromisoformat(labels.date[:10]) if labels.date else None
    except ValueError as error:
        raise InputError(
            f"Record {record.get('id', 'without an id')} is not a labelled article: {error}. "
            "Correct it, or leave it out."
        ) from error
    arguments = (argument for event in labels.events for argument in event.arguments)
    for marked in (*labels.events, *labels.entities, *arguments):
        if not 0 <= marked.start < marked.end <= len(labels.text):
            raise InputError(
                f"Record {labels.id} has a span, {marked.start} to {marked.end}, that is empty "
                "or outside its text. Correct the offsets."
            )
    return Article(labels.text, date=date, name=str(labels.id)), labels


class Labelled:
    def __init__(self, document: Document, labels: Labels) -> None:
        self.document, self.labels = document, labels

    def has(self, layer: str) -> bool:
        return layer in self.labels.layers

    def exhausts(self, layer: str) -> bool:
        return self.has(layer) and layer not in self.labels.partial

    @cached_property
    def annotated(self) -> set[int]:
        ranges = self.labels.annotated
        if ranges is None:
            return set(range(len(self.document)))
        return {token for bounds in ranges for token in self.document.tokens(*bounds)}

    @cached_property
    def events(self) -> dict[int, Marked]:
        """By head token, in text order."""
        return self._by_head(self.labels.events)

    @cached_property
    def entities(self) -> dict[int, Marked]:
        """By head token. Of two with one head, the shorter is kept."""
        return self._by_head(self.labels.entities)

    def _by_head(self, mentions: Sequence[Marked]) -> dict[int, Marked]:
        longest_first = sorted(mentions, key=lambda marked: marked.start - marked.end)
        heads = {self.document.head_of(m.start, m.end): m for m in longest_first}
        return {head: heads[head] for head in sorted(h for h in heads if h is not None)}
