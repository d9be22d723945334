"""What event coreference needs to know of each mention, and what holds two apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product, starmap
from operator import attrgetter
from typing import TypeVar

from esln.extract.chronology import dates_differ
from esln.extract.document import Document
from esln.extract.english import wordnet
from esln.extract.english.lexicon import SPEECH, words
from esln.extract.english.names import Name, read_name, same_person
from esln.extract.english.referents import CATEGORIES
from esln.model import Argument, ConceptMention, EventMention, Modality, Role, Span

T = TypeVar("T")
MEMBERS_COMPARED = 20

_NOUNS = words("NOUN PROPN")
_CONTENT = words("NOUN PROPN VERB ADJ NUM")
_ANYONE = words("man woman person official suspect victim")
_COMMON = words("say have be do make take get go new other more last first one also")


@dataclass(frozen=True, slots=True)
class Filler:
    """Who or what fills a role. `words` are all those that its article calls it by."""

    concept: Span | None
    head: str
    words: frozenset[str]
    named: bool
    name: Name | None
    category: str
    many: bool


@dataclass(frozen=True, slots=True)
class Facts:
    """What must agree for two mentions to be one event. `names` are all those in its article."""

    date: str | None
    negated: bool
    modality: Modality
    actor: Filler | None
    receiver: Filler | None
    location: Filler | None
    names: frozenset[str]


@dataclass(frozen=True, slots=True, eq=False)
class Occurrence:
    """`near` are the words of its arguments; `context` and `names` are those of its sentence."""

    mention: EventMention
    article: int
    sentence: int
    lemma: str
    action: wordnet.Action
    form: str
    reports: bool
    facts: Facts
    near: frozenset[str]
    context: frozenset[str]
    names: frozenset[str]


def conflict(one: Facts, other: Facts) -> bool:
    """Never merge across differing dates, polarity, modality, participants or places."""
    return (
        one.negated != other.negated
        or one.modality is not other.modality
        or dates_differ(one.date, other.date)
        or _differ(one.actor, other.actor)
        or _differ(one.receiver, other.receiver)
        or _elsewhere(one, other)
    )


def apart(some: Sequence[Facts], others: Sequence[Facts]) -> bool:
    """Whether two clusters conflict. Polarity and modality cannot: all joined pairs share them.

    Descriptions vary and arguments are misread, so among many mentions participants conflict
    if half of them do. Two people's names always do.
    """
    dates, other_dates = ({facts.date for facts in side} for side in (some, others))
    if any(starmap(dates_differ, product(dates, other_dates))):
        return True
    for role in (attrgetter("actor"), attrgetter("receiver")):
        fillers = list(product(*(_sample(map(role, side)) for side in (some, others))))
        differing = [pair for pair in fillers if _differ(*pair)]
        if differing and (
            2 * len(differing) >= len(fillers) or any(starmap(_both_people, differing))
        ):
            return True
    placed = (_sample(facts for facts in side if facts.location) for side in (some, others))
    return any(starmap(_elsewhere, product(*placed)))


def _sample(members: Iterable[T | None]) -> list[T]:
    return list(islice(filter(None, members), MEMBERS_COMPARED))


def _both_people(one: Filler, other: Filler) -> bool:
    return one.named and other.named and one.category == other.category == "person"


def _elsewhere(one: Facts, other: Facts) -> bool:
    """One place may lie in the other, but not if each article is silent on the other's."""
    here, there = one.location, other.location
    if not (here and there and here.named and there.named) or here.concept == there.concept:
        return False
    return here.words.isdisjoint(there.words) and (
        one.names is other.names
        or (here.words.isdisjoint(other.names) and there.words.isdisjoint(one.names))
    )


def _differ(one: Filler | None, other: Filler | None) -> bool:
    if one is None or other is None or (one.concept and one.concept == other.concept):
        return False
    if one.named and other.named:
        if one.name and other.name and one.category == other.category == "person":
            return not same_person(one.name, other.name)
        return one.words.isdisjoint(other.words)
    if not (one.head and other.head) or one.head in other.words or other.head in one.words:
        return False
    if one.named or other.named:
        return one.many != other.many and one.category == other.category == "person"
    if (
        one.category == other.category == "person"
        and one.many == other.many
        and (one.many or {one.head, other.head} & _ANYONE)
    ):
        return False
    return _unrelated(one.head, other.head)


@lru_cache(maxsize=50_000)
def _unrelated(one: str, other: str) -> bool:
    return not wordnet.similarity(wordnet.entry(one, "NOUN"), wordnet.entry(other, "NOUN"))


def occurrences(
    article: int, document: Document, items: Sequence[object], concept_of: Mapping[Span, Span]
) -> Iterator[Occurrence]:
    reader = _Reader(document, items, concept_of)
    for mention in items:
        if isinstance(mention, EventMention):
            token = document.tokens(mention.span.start, mention.span.end)[0]
            lemma, sentence = document.lemmas[token], document.sentence_of[token]
            is_verb = document.pos[token] == "VERB"
            fillers: dict[str, Filler | None] = {}
            near: set[str] = set()
            for argument in mention.arguments:
                if argument.role != Role.TIME:
                    filler = reader.filler(argument)
                    said = argument.concept is None and lemma in SPEECH
                    # What modifies a noun, as in "dawn raid", is seldom surely a participant.
                    if filler and (
                        is_verb or filler.named or argument.span.start > mention.span.end
                    ):
                        fillers.setdefault(Role.RECEIVER if said else argument.role, filler)
                    near |= filler.words if filler else set()
            facts = Facts(
                mention.date,
                mention.negated,
                mention.modality,
                *map(fillers.get, (Role.ACTOR, Role.RECEIVER, Role.LOCATION)),
                reader.names,
            )
            action = wordnet.action(lemma, document.pos[token])
            context, names = reader.sentences[sentence]
            yield Occurrence(
                mention,
                article,
                sentence,
                lemma,
                action,
                _form(document, token),
                (lemma in SPEECH and document.child(token, ("ccomp",)) is not None)
                or lemma == "say",
                facts,
                frozenset(near),
                context - {lemma},
                names,
            )


def _form(document: Document, token: int) -> str:
    if document.pos[token] not in _NOUNS:
        return "verb"
    if document.tags[token] in ("NNS", "NNPS"):
        return "plural"
    determiner = document.child(token, ("det", "poss"))
    if determiner is None:
        return "bare noun"
    return "a noun" if document.lower[determiner] in ("a", "an", "another") else "the noun"


class _Reader:
    """The words of one article's sentences and concepts."""

    def __init__(
        self, document: Document, items: Sequence[object], concept_of: Mapping[Span, Span]
    ) -> None:
        self.document, self.concept_of = document, concept_of
        self.content = [
            lemma if pos in _CONTENT and lemma not in _COMMON else ""
            for lemma, pos in zip(document.lemmas, document.pos, strict=True)
        ]
        proper = [
            lemma if pos == "PROPN" else ""
            for lemma, pos in zip(document.lemmas, document.pos, strict=True)
        ]
        self.names = frozenset(proper) - {""}
        self.sentences = [
            (frozenset(self.content[first:stop]) - {""}, frozenset(proper[first:stop]) - {""})
            for first, stop in document.parse.sentences
        ]
        self.clusters: dict[Span, list[ConceptMention]] = {}
        for item in items:
            if isinstance(item, ConceptMention):
                self.clusters.setdefault(concept_of.get(item.span, item.span), []).append(item)
        self.fillers: dict[Span, Filler | None] = {}

    def filler(self, argument: Argument) -> Filler | None:
        if argument.concept is None:
            span = argument.event or argument.span
            head = self.document.head_of(span.start, span.end)
            said = frozenset(self._words(argument.span))
            return Filler(
                None, "" if head is None else self.content[head], said, False, None, "", False
            )
        concept = self.concept_of.get(argument.concept, argument.concept)
        if concept not in self.fillers:
            self.fillers[concept] = self._concept(concept)
        return self.fillers[concept]

    def _concept(self, concept: Span) -> Filler | None:
        document, mentions = self.document, self.clusters[concept]
        best = max(mentions, key=lambda mention: mention.fitness)
        head = document.head_of(best.span.start, best.span.end)
        if best.form == "pronoun" or head is None:
            return None
        said = frozenset(word for mention in mentions for word in self._words(mention.span, 6))
        lemma, counted = document.lemmas[head], document.pos[head] == "NUM"
        kind = best.type if best.form == "name" else wordnet.entry(lemma, "NOUN").kind
        category = "person" if lemma == "people" or counted else CATEGORIES.get(kind, "")
        many = counted or document.tags[head] in ("NNS", "NNPS")
        named = best.form == "name" and bool(best.type)
        name = (
            read_name(best.name or document.article.text[best.span.start : best.span.end])
            if named
            else None
        )
        return Filler(
            concept,
            lemma if document.pos[head] in _NOUNS else "",
            said,
            named,
            name,
            category,
            many,
        )

    def _words(self, span: Span, most: int = 12) -> Iterator[str]:
        tokens = self.document.tokens(span.start, span.end)[:most]
        return filter(None, self.content[tokens.start : tokens.stop])
