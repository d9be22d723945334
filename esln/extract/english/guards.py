"""What keeps two event mentions apart, however alike they are otherwise."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product, starmap
from typing import TypeVar

from esln.extract.chronology import dates_differ
from esln.extract.english import wordnet
from esln.extract.english.lexicon import words
from esln.extract.english.names import Name, same_person, same_thing
from esln.model import Modality, Span

T = TypeVar("T")
MEMBERS_COMPARED = 20

_MEMBERS = words("member officer official authority")
_ANYONE = words("man woman person official suspect victim")


@dataclass(frozen=True, slots=True)
class Filler:
    """Who or what fills a role. `words` are all those that it is called by.

    It has a `name`, or else a `head` noun if that says what it is, or else neither.
    """

    concept: Span | None
    words: frozenset[str]
    head: str = ""
    name: Name | None = None
    category: str = ""
    many: bool = False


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


def conflict(one: Facts, other: Facts) -> bool:
    """Never merge across differing dates, polarity, modality, participants or places."""
    return (
        one.negated != other.negated
        or one.modality is not other.modality
        or dates_differ(one.date, other.date)
        or _actors_differ(one.actor, other.actor)
        or _differ(one.receiver, other.receiver)
        or _elsewhere(one, other)
    )


def apart(some: Sequence[Facts], others: Sequence[Facts]) -> bool:
    """Whether two clusters conflict. Polarity and modality cannot: all joined pairs share them."""
    dates, other_dates = ({facts.date for facts in side} for side in (some, others))
    if any(starmap(dates_differ, product(dates, other_dates))):
        return True
    sides = some[:MEMBERS_COMPARED], others[:MEMBERS_COMPARED]
    compared = len(sides[0]) * len(sides[1])
    actors = list(product(*(_sample(facts.actor for facts in side) for side in (some, others))))
    receivers = list(
        product(*(_sample(facts.receiver for facts in side) for side in (some, others)))
    )
    placed = (_sample(facts for facts in side if facts.location) for side in (some, others))
    return (
        _decisive([pair for pair in actors if _actors_differ(*pair)], len(actors), compared)
        or _decisive([pair for pair in receivers if _differ(*pair)], len(receivers), compared)
        or any(starmap(_elsewhere, product(*placed)))
    )


def _sample(members: Iterable[T | None]) -> list[T]:
    return list(islice(filter(None, members), MEMBERS_COMPARED))


def _decisive(differing: list[tuple[Filler, ...]], filled: int, compared: int) -> bool:
    """Wording varies and arguments are misread, so among many mentions a few may differ.

    Two people's names never may. Nor may half of those that fill the role, if they are two
    things of one kind, such as two buildings, or make up a third of all the mentions.
    """
    if any(a.name and b.name and a.category == b.category == "person" for a, b in differing):
        return True
    concrete = sum(bool(a.name or (a.category and a.category == b.category)) for a, b in differing)
    most = bool(differing) and 2 * len(differing) >= filled
    return most and (2 * concrete >= filled or 3 * len(differing) >= compared)


def _actors_differ(one: Filler | None, other: Filler | None) -> bool:
    """A person and their means may both be said to act: an arsonist, and the fire."""
    if (
        one
        and other
        and not (one.name or other.name)
        and {one.category, other.category} == {"person", ""}
    ):
        return False
    return _differ(one, other)


def _differ(one: Filler | None, other: Filler | None) -> bool:
    if one is None or other is None or (one.concept and one.concept == other.concept):
        return False
    people = one.category == other.category == "person"
    if one.name and other.name:
        if people:
            return not same_person(one.name, other.name)
        # An article may call "the Norvale Rovers" just "Norvale".
        called = set(one.name.words) <= other.words or set(other.name.words) <= one.words
        return not (called or same_thing(one.name, other.name))
    if one.concept is None and other.concept is None:
        return 3 * len(one.words & other.words) < min(len(one.words), len(other.words))
    if one.head in other.words or other.head in one.words:
        return False
    if one.concept is None or other.concept is None:
        return one.words.isdisjoint(other.words)
    if people and one.many != other.many:
        return True
    if not (one.head and other.head):
        named, common = (one, other) if one.name else (other, one)
        crowd = common.many and common.category == "person" and common.head not in _MEMBERS
        return bool(named.name) and crowd and named.words.isdisjoint(common.words)
    if "group" in (one.category, other.category) and {one.head, other.head} & _MEMBERS:
        return False
    if people and (one.many or one.head in _ANYONE or other.head in _ANYONE):
        return False
    return _unrelated(one.head, other.head)


@lru_cache(maxsize=50_000)
def _unrelated(one: str, other: str) -> bool:
    return not wordnet.similarity(wordnet.entry(one, "NOUN"), wordnet.entry(other, "NOUN"))


def _elsewhere(one: Facts, other: Facts) -> bool:
    """One place may lie in the other, but not if each article is silent on the other's."""
    here, there = one.location, other.location
    if not (here and there and here.name and there.name) or here.concept == there.concept:
        return False
    return _differ(here, there) and (
        one.names is other.names
        or (other.names.isdisjoint(here.name.words) and one.names.isdisjoint(there.name.words))
    )
