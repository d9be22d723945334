"""From an article's blocks of running text to its parse table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from esln.extract.pipelines import Pipeline
from esln.model import Parse, Range

if TYPE_CHECKING:
    from spacy.tokens import Doc

LONGEST_BLOCK = 5000
LONGEST_SENTENCE = 800
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{3}[.!?])[\"”’']*(?=\s+[^a-z\s])|[。！？]」?")

Folding = Callable[[str], tuple[str, Sequence[int]]]
"""Gives a text as the parser should see it, and the source offset of each character and the end."""


def unfolded(text: str) -> tuple[str, Sequence[int]]:
    return text, range(len(text) + 1)


def parse_blocks(
    pipeline: Pipeline,
    language: str,
    text: str,
    blocks: Sequence[Range],
    skipped: Sequence[Range],
    fold: Folding = unfolded,
) -> Parse:
    """Parse each block apart, so that no sentence crosses from one to the next."""
    pieces = [piece for block in blocks for piece in _bounded(text, *block)]
    folded = [fold(text[start:end]) for start, end in pieces]
    docs = pipeline.parse(words for words, _ in folded)
    table = _Table()
    for (start, _), (_, offsets), doc in zip(pieces, folded, docs, strict=True):
        table.add(doc, start, offsets)
    columns: dict[str, Any] = {name: tuple(column) for name, column in vars(table).items()}
    return Parse(language, skipped=tuple(skipped), **columns)


def _bounded(text: str, start: int, end: int) -> Iterator[Range]:
    """Cut a block between sentences where it is too long, and anywhere in an endless sentence."""
    if end - start <= LONGEST_SENTENCE:
        yield start, end
        return
    last = start
    for stop in [*(match.end() for match in _SENTENCE_END.finditer(text, start, end)), end]:
        if last > start and (stop - start > LONGEST_BLOCK or stop - last > LONGEST_SENTENCE):
            yield start, last
            start = last
        while stop - last > LONGEST_SENTENCE:
            limit = last + LONGEST_SENTENCE
            space = max(text.rfind(mark, last + LONGEST_SENTENCE // 2, limit) for mark in " \n")
            last = space if space > 0 else limit
            yield start, last
            start = last
        last = stop
    yield start, end


class _Table:
    """The columns of a parse as they grow."""

    def __init__(self) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.lemmas: list[str] = []
        self.pos: list[str] = []
        self.tags: list[str] = []
        self.heads: list[int] = []
        self.dependencies: list[str] = []
        self.entities: list[str] = []
        self.sentences: list[Range] = []

    def add(self, doc: Doc, start: int, offsets: Sequence[int]) -> None:
        for sentence in doc.sents:
            tokens = [token for token in sentence if not token.is_space]
            base = len(self.starts)
            row = {token.i: base + index for index, token in enumerate(tokens)}
            for token in tokens:
                self.starts.append(start + offsets[token.idx])
                self.ends.append(start + offsets[token.idx + len(token)])
                self.lemmas.append(token.lemma_ or token.text)
                self.pos.append(token.pos_)
                self.tags.append(token.tag_)
                self.heads.append(row.get(token.head.i, row[token.i]))
                self.dependencies.append(token.dep_)
                self.entities.append(token.ent_type_ and f"{token.ent_iob_}-{token.ent_type_}")
            if tokens:
                self.sentences.append((base, len(self.starts)))
