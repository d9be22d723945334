"""Events as section 2.1 defines them: every verb, and every noun that has a modifier."""

from __future__ import annotations

import datetime
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from esln.model import Article, EventMention, Network, Parse, Role, Span, Status

SUBJECT, OBJECT, CLAUSE = "subject", "object", "clause"
Modifier = tuple[str, str]
"""A category and a word."""

# English and Japanese parsers label relations differently, but no label means two things.
_CATEGORIES = {
    **dict.fromkeys(("nsubj", "csubj", "dislocated"), SUBJECT),
    **dict.fromkeys(("dobj", "obj", "nsubjpass", "attr", "acomp", "oprd"), OBJECT),
    **dict.fromkeys(("relcl", "acl", "ccomp", "xcomp", "advcl"), CLAUSE),
    **dict.fromkeys(("compound", "poss", "nmod", "nummod", "appos"), "adnominal"),
    "amod": "adjective",
}
_MAIN = {"ROOT", *(name for name, kind in _CATEGORIES.items() if kind in (SUBJECT, OBJECT))}
_ROLES: dict[str, str] = {Role.ACTOR: SUBJECT, Role.RECEIVER: OBJECT}
_CONTENT = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "NUM"))
_GRAMMATICAL = frozenset(("aux", "auxpass", "cop", "fixed", "mark", "case", "prep", "punct"))
_NEGATIONS = frozenset(("not", "n't", "n’t", "never", "no", "ない", "ぬ", "ず"))


class ReferenceEvent(Struct, frozen=True, gc=False):
    """The paper's slots. `token` is the root's, and `chunks` are those of all its words."""

    root: str
    modifiers: tuple[Modifier, ...]
    negative: bool
    depth: int
    date: str | None
    article_date: datetime.date | None
    token: int
    chunks: tuple[int, ...]

    def words(self, category: str) -> list[str]:
        return [word for kind, word in self.modifiers if kind == category]


class Analysis(Struct, frozen=True):
    """A sentence's events, and its distinct content words."""

    span: Span
    position: int
    events: tuple[ReferenceEvent, ...]
    words: tuple[str, ...]


def analyse(article: Article, parse: Parse) -> list[Analysis]:
    """Steps 2 to 7, for each sentence of an article."""
    reader = _Reader(article, parse)
    return [reader.sentence(position) for position in range(len(parse.sentences))]


def has_main_role(parse: Parse) -> list[bool]:
    """Whether each token is a subject, an object or the root of its sentence."""
    return [dependency in _MAIN for dependency in parse.dependencies]


class _Reader:
    """Works on the tree of content words alone, as the paper works on chunks."""

    def __init__(self, article: Article, parse: Parse) -> None:
        self.article, self.parse = article, parse
        self.lemmas = [lemma.lower() for lemma in parse.lemmas]
        self.content = [
            (pos in _CONTENT or pos == "AUX") and dependency not in _GRAMMATICAL
            for pos, dependency in zip(parse.pos, parse.dependencies, strict=True)
        ]
        self.verbal = [pos in ("VERB", "AUX") for pos in parse.pos]
        self.negated = {
            parse.heads[token] for token, lemma in enumerate(self.lemmas) if lemma in _NEGATIONS
        }
        self.dates = {
            token: time.value
            for time in parse.times
            if time.value
            for token in parse.tokens(Span(article.id, time.start, time.end))
        }

    def sentence(self, position: int) -> Analysis:
        parse, content, heads = self.parse, self.content, self.parse.heads
        below: dict[int, list[int]] = {
            t: [] for t in range(*parse.sentences[position]) if content[t]
        }
        tops: list[int] = []
        for token in below:
            head = heads[token]
            while not content[head] and heads[head] != head:
                head = heads[head]
            (tops if head == token else below.get(head, tops)).append(token)
        words = {token: (self._category(token), self.lemmas[token]) for token in below}
        events, levels = [], [(token, 0) for token in tops]
        for token, depth in levels:
            if self.verbal[token] or (below[token] and not self._is_name(token, below[token])):
                events.append(self._event(token, depth, below, words))
            levels += [(child, depth + 1) for child in below[token]]
        span = Span(self.article.id, *parse.sentence_ranges[position])
        told = dict.fromkeys(self.lemmas[token] for token in below if parse.pos[token] != "AUX")
        return Analysis(span, position, tuple(events), tuple(told))

    def _is_name(self, token: int, modifiers: list[int]) -> bool:
        """The words of "Port Averil" are one chunk: neither modifies the other."""
        pos, dependencies = self.parse.pos, self.parse.dependencies
        return pos[token] == "PROPN" and all(dependencies[m] == "compound" for m in modifiers)

    def _category(self, token: int) -> str:
        """By grammatical relation, or else by the preposition or particle that marks the word."""
        parse = self.parse
        dependency, head = parse.dependencies[token], parse.heads[token]
        if dependency == "pobj":
            return SUBJECT if parse.dependencies[head] == "agent" else self.lemmas[head]
        if dependency == "obl":
            marks = (c for c in parse.children[token] if parse.dependencies[c] == "case")
            return next((self.lemmas[mark] for mark in marks), dependency)
        return _CATEGORIES.get(dependency, dependency)

    def _event(
        self, root: int, depth: int, below: dict[int, list[int]], words: dict[int, Modifier]
    ) -> ReferenceEvent:
        """A modifier's own modifiers share its category, but a clause is an event of its own."""
        modifiers, chunks, verbal = [], [root], self.verbal
        for child in below[root]:
            modifiers.append(words[child])
            chunks.append(child)
            if verbal[root] or not verbal[child]:
                for inner in below[child]:
                    if not verbal[inner]:
                        modifiers.append((words[child][0], words[inner][1]))
                        chunks.append(inner)
        dated = self.dates.keys() & chunks
        return ReferenceEvent(
            self.lemmas[root],
            tuple(modifiers),
            root in self.negated,
            depth,
            self.dates[min(dated)] if dated else None,
            self.article.date,
            root,
            tuple(chunks),
        )


def decided_mentions(network: Network) -> tuple[EventMention, ...]:
    """The event mentions that a person added, corrected or deleted."""
    changed = (
        mention
        for mention in network.event_mentions.values()
        if mention.original or mention.status is Status.ADDED
    )
    deleted = (m for span, m in network.rejected_events.items() if not span.nth)
    return (*changed, *deleted)


def corrected(network: Network, analysis: Analysis, mention: EventMention) -> Analysis:
    """The sentence with the person's word on one of its events in place of the parser's."""
    parse = network.parses[mention.span.article]
    root = parse.head(mention.span)
    events = [event for event in analysis.events if event.token != root]
    if root is not None and mention.status is not Status.REJECTED:
        depths = (event.depth for event in analysis.events if root in event.chunks)
        event = ReferenceEvent(
            parse.lemmas[root].lower(),
            tuple(_modifiers(network, mention)),
            mention.negated,
            max(depths, default=0),
            mention.date,
            network.articles[mention.span.article].date,
            root,
            (root,),
        )
        events.append(event)
    return replace(analysis, events=tuple(events))


def _modifiers(network: Network, mention: EventMention) -> Iterator[Modifier]:
    for argument in mention.arguments:
        parse = network.parses[argument.span.article]
        for token in parse.tokens(argument.span):
            if parse.pos[token] in _CONTENT:
                yield _ROLES.get(argument.role, argument.role), parse.lemmas[token].lower()
