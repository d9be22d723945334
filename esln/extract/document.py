"""An article's parse table, with the look-ups that extraction needs."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from functools import cached_property

from esln.model import Article, Parse, Span, TimeExpression


class Document:
    """A token is an index into these columns. `lemmas` and `lower` are in lower case."""

    def __init__(self, article: Article, parse: Parse) -> None:
        self.article, self.parse = article, parse
        text = article.text
        self.words = [text[start:end] for start, end in zip(parse.starts, parse.ends, strict=True)]
        self.lower = [word.lower() for word in self.words]
        self.lemmas = [lemma.lower() for lemma in parse.lemmas]
        self.entities = [entity[2:] for entity in parse.entities]
        self.pos, self.tags = parse.pos, parse.tags
        self.heads, self.dependencies = parse.heads, parse.dependencies
        self.sentence_of = [
            index for index, bounds in enumerate(parse.sentences) for _ in range(*bounds)
        ]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def children(self) -> list[list[int]]:
        return self.parse.children

    @cached_property
    def extents(self) -> list[tuple[int, int]]:
        """The first and last token of each token's subtree."""
        order = [token for token, head in enumerate(self.heads) if token == head]
        for token in order:
            order.extend(self.children[token])
        first, last = list(range(len(self))), list(range(len(self)))
        for token in reversed(order):
            head = self.heads[token]
            if first[token] < first[head]:
                first[head] = first[token]
            if last[token] > last[head]:
                last[head] = last[token]
        return list(zip(first, last, strict=True))

    @cached_property
    def time_at(self) -> dict[int, TimeExpression]:
        """The time expression that a token lies in, if any."""
        return {
            token: time for time in self.parse.times for token in self.tokens(time.start, time.end)
        }

    def tokens(self, start: int, end: int) -> range:
        """The tokens that these characters touch."""
        return range(bisect_right(self.parse.ends, start), bisect_left(self.parse.starts, end))

    def head_of(self, start: int, end: int) -> int | None:
        """The first of these characters' tokens that depends on none of the others."""
        tokens = self.tokens(start, end)
        tops = [t for t in tokens if self.heads[t] == t or self.heads[t] not in tokens]
        if len(tops) > 1:
            words = [token for token in tops if self.pos[token] != "PUNCT"]
            return min(words or tops, key=self.parse.depth)
        return tops[0] if tops else None

    def child(self, token: int, dependencies: Container[str]) -> int | None:
        for child in self.children[token]:
            if self.dependencies[child] in dependencies:
                return child
        return None

    def dependents(self, token: int, dependencies: Container[str]) -> list[int]:
        return [child for child in self.children[token] if self.dependencies[child] in dependencies]

    def ancestors(self, token: int) -> Iterator[int]:
        while self.heads[token] != token:
            token = self.heads[token]
            yield token

    def before(self, token: int, distance: int = 1) -> str:
        """The word this far back in the sentence, in lower case, or else ""."""
        return self.after(token, -distance)

    def after(self, token: int, distance: int = 1) -> str:
        first, stop = self.parse.sentences[self.sentence_of[token]]
        return self.lower[token + distance] if first <= token + distance < stop else ""

    def span(self, first: int, last: int | None = None) -> Span:
        """From the first token to the last, both included."""
        end = self.parse.ends[first if last is None else last]
        return Span(self.article.id, self.parse.starts[first], end)

    def text(self, first: int, last: int) -> str:
        return " ".join(self.article.text[self.parse.starts[first] : self.parse.ends[last]].split())

    def trimmed(self, first: int, last: int) -> tuple[int, int]:
        """The tokens without punctuation at either end, but for marks that they open or close."""
        low, high = first, last
        while low < high and self.pos[low] == "PUNCT":
            low += 1
        while low < high and self.pos[high] == "PUNCT":
            high -= 1
        inner = self.tags[low : high + 1]
        for opening, closing in (("-LRB-", "-RRB-"), ("``", "''")):
            unclosed = inner.count(opening) - inner.count(closing)
            if unclosed > 0 and closing in self.tags[high + 1 : last + 1]:
                high = self.tags.index(closing, high + 1)
            elif unclosed < 0 and low > first and self.tags[low - 1] == opening:
                low -= 1
        return low, high
