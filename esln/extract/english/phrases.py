"""Concept mentions (section 2.1): noun phrases, their core names and their attributes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from esln.extract.document import Document
from esln.extract.english.lexicon import TITLES, words
from esln.extract.english.syntax import NOMINAL, antecedent, is_relative, is_time
from esln.model import Attribute, ConceptMention, Evidence, Span

LONGEST_NAME = 5

NAMED = words("PERSON NORP FAC ORG GPE LOC PRODUCT EVENT WORK_OF_ART LAW LANGUAGE")
_PREMODIFIERS = words("compound nmod amod nummod quantmod")
_NOUN_SLOTS = words("nsubj nsubjpass dobj pobj")
_NEVER_HEADS = words("det expl predet mark advmod prep punct case cc")
_APART = words("conj cc appos preconj mark nsubj aux advcl ccomp parataxis dep intj")
_QUANTITIES = words("""
    all both bulk couple dozen group half handful hundred kind lot majority many million most much
    none number one pair part percent rest score series several some sort thousand total
""")


@dataclass(frozen=True, slots=True)
class Phrase:
    """`first` and `last` bound the whole phrase, and `core` its name."""

    head: int
    first: int
    last: int
    core: tuple[int, int]
    form: Literal["name", "noun", "pronoun"]
    span: Span
    members: int = 1


@dataclass(frozen=True)
class Phrases:
    """An article's noun phrases by head. A coordination is listed under its first member's."""

    single: dict[int, Phrase]
    joined: dict[int, Phrase]

    def at(self, head: int) -> Phrase | None:
        return self.joined.get(head) or self.single.get(head)

    def in_order(self) -> list[Phrase]:
        distinct = {p.span: p for p in (*self.joined.values(), *self.single.values())}
        return sorted(distinct.values(), key=lambda phrase: (phrase.first, -phrase.last))


def find_phrases(document: Document) -> Phrases:
    single = {
        head: _phrase(document, head) for head in range(len(document)) if _is_head(document, head)
    }
    joined = {}
    for head, phrase in single.items():
        members = [phrase]
        for member in members:
            members += [
                single[c] for c in document.dependents(member.head, ("conj",)) if c in single
            ]
        if len(members) > 1 and document.dependencies[head] != "conj" and members[-1].first > head:
            first, last = phrase.first, members[-1].last
            core = (phrase.core[0], members[-1].core[1])
            span = document.span(first, last)
            joined[head] = Phrase(head, first, last, core, "noun", span, len(members))
    return Phrases(single, joined)


def _is_head(document: Document, token: int) -> bool:
    dependency = document.dependencies[token]
    if dependency in _PREMODIFIERS:
        return _ends_inner_name(document, token)
    if dependency in _NEVER_HEADS or is_relative(document, token):
        return False
    pos = document.pos[token]
    if pos in NOMINAL:
        return not _inside_name(document, token)
    return dependency in _NOUN_SLOTS and pos in ("ADJ", "DET", "SYM")


def _same_entity(document: Document, first: int, last: int) -> bool:
    labels = document.parse.entities
    return all(labels[token].startswith("I-") for token in range(first + 1, last + 1))


def _ends_inner_name(document: Document, token: int) -> bool:
    """As "Norvale" does in "the Norvale plant"."""
    head = document.heads[token]
    return (
        document.pos[token] == "PROPN"
        and document.entities[token] in NAMED
        and token < head
        and not _same_entity(document, token, token + 1)
        and not (document.entities[token] == "PERSON" and document.pos[head] == "PROPN")
    )


def _inside_name(document: Document, token: int) -> bool:
    """As "Trade" is in "the Ministry of Trade"."""
    head = document.heads[token]
    if document.dependencies[token] == "pobj":
        head = document.heads[head]
    return (
        head < token
        and document.pos[head] in NOMINAL
        and _same_entity(document, head, token)
        and (document.entities[token] in NAMED or is_time(document, token))
    )


def _phrase(document: Document, head: int) -> Phrase:
    form = _form(document, head)
    core = _name(document, head) if form == "name" else _core(document, head)
    first, last = core
    for child in reversed(document.children[head]):
        if child < head:
            if document.dependencies[child] in _APART or _set_off(document, child, head):
                break
            if document.dependencies[child] != "punct" or document.tags[child] == "``":
                first = min(first, document.extents[child][0])
    for child in document.children[head]:
        if child > last:
            dependency, (start, end) = document.dependencies[child], document.extents[child]
            if dependency in _APART or dependency == "case" or _set_off(document, child, head):
                break
            if form == "name" and dependency in ("relcl", "acl"):
                break
            last = end if start == last + 1 else last
    first, last = document.trimmed(first, last)
    return Phrase(head, first, last, core, form, document.span(first, last))


def _set_off(document: Document, child: int, head: int) -> bool:
    marks = (",", "--", "_", "—", "–", "(", ":", ";", ".")
    if child < head:
        return document.dependencies[child] == "prep"
    return document.lower[document.extents[child][0]] in marks


def _form(document: Document, head: int) -> Literal["name", "noun", "pronoun"]:
    if document.tags[head] in ("PRP", "PRP$") or document.lower[head] in (
        "this",
        "that",
        "these",
        "those",
    ):
        return "pronoun"
    proper = document.pos[head] == "PROPN" and not document.words[head].islower()
    return "name" if proper and not is_time(document, head) else "noun"


def _name(document: Document, head: int) -> tuple[int, int]:
    """The name itself, without titles or descriptions before it."""
    low, high = document.parse.sentences[document.sentence_of[head]]
    labels = document.parse.entities
    first = last = head
    if document.entities[head] in NAMED:
        while first > low and labels[first].startswith("I-"):
            first -= 1
        while last + 1 < high and labels[last + 1].startswith("I-"):
            last += 1
    else:
        while (
            first > low
            and document.dependencies[first - 1] == "compound"
            and document.pos[first - 1] == "PROPN"
        ):
            first -= 1
    while first < head and (
        document.tags[first] == "DT"
        or (document.entities[head] == "PERSON" and document.lower[first].rstrip(".") in TITLES)
    ):
        first += 1
    while last > head and (document.tags[last] == "POS" or document.pos[last] == "PUNCT"):
        last -= 1
    return first, last


def _core(document: Document, head: int) -> tuple[int, int]:
    """The head with the nearest of its modifiers, as many as a label has room for."""
    if time := document.time_at.get(head):
        tokens = document.tokens(time.start, time.end)
        return tokens[0], tokens[-1]
    first = last = head
    for child in reversed(document.children[head]):
        dependency, start = document.dependencies[child], document.extents[child][0]
        if child > head or dependency == "punct":
            continue
        if dependency in _PREMODIFIERS and (head - start < LONGEST_NAME or dependency == "nummod"):
            first = start
        else:
            if document.lower[child] == "no" or document.tags[child] == "PRP$":
                first = child
            break
    counted = document.pos[head] != "NOUN" or document.lemmas[head] in _QUANTITIES
    if counted and document.after(head) == "of" and document.heads[head + 1] == head:
        whole = document.child(head + 1, ("pobj",))
        if whole is not None and head < whole <= head + LONGEST_NAME:
            last = whole
    return document.trimmed(first, last)


def concept_mention(document: Document, phrase: Phrase, phrases: Phrases) -> ConceptMention:
    name = document.text(*phrase.core)
    if phrase.members > 1 and phrase.core[1] - phrase.core[0] > LONGEST_NAME + 2:
        name = f"{document.text(*phrases.single[phrase.head].core)} and others"
    entity = document.entities[phrase.head] if phrase.members == 1 else ""
    return ConceptMention(
        span=phrase.span,
        name=name if phrase.core != (phrase.first, phrase.last) or phrase.members > 1 else "",
        form=phrase.form,
        type=entity if phrase.form == "name" or entity not in NAMED else "",
        fitness=_fitness(document, phrase),
        attributes=tuple(_attributes(document, phrase, phrases)) if phrase.members == 1 else (),
        evidence=Evidence("coordination" if phrase.members > 1 else f"{phrase.form} phrase"),
    )


def _fitness(document: Document, phrase: Phrase) -> float:
    """Names before descriptions before pronouns, and the fuller first, up to a label's length."""
    if phrase.form == "pronoun":
        return 0.0
    length = phrase.core[1] - phrase.core[0] + 1
    fullness = min(length, 3) / 10 - max(0, length - LONGEST_NAME - 1) / 20
    if phrase.form == "name":
        shouted = length > 1 and document.text(*phrase.core).isupper()
        return round(
            2 + max(fullness, 0) + 0.05 * bool(document.entities[phrase.head]) - 0.3 * shouted, 2
        )
    predicated = document.dependencies[phrase.head] in ("attr", "appos")
    return round(
        1 + max(fullness, 0) - 0.3 * predicated - 0.3 * (document.pos[phrase.head] != "NOUN"), 2
    )


def _attributes(document: Document, phrase: Phrase, phrases: Phrases) -> Iterator[Attribute]:
    """The paper's "be", "be-NP-prep" and "be-AP-prep", from titles, appositions and copulas."""
    head = phrase.head
    if phrase.form == "name" and phrase.first < phrase.core[0]:
        title = phrase.core[0] - 1
        courtesy = document.lower[title].rstrip(".") in ("mr", "mrs", "ms", "miss")
        if document.pos[title] in ("NOUN", "PROPN") and not courtesy:
            yield Attribute("be", document.span(phrase.first, title))
    for description in descriptions(document, head):
        described = phrases.single.get(description)
        if described and described.form != "pronoun":
            yield Attribute("be", described.span)
        for preposition in document.dependents(description, ("prep",)):
            noun = document.child(preposition, ("pobj",))
            if noun is not None and (other := phrases.at(noun)):
                relation = f"be {document.lower[description]} {document.lower[preposition]}"
                yield Attribute(relation, other.span, other.span)


def descriptions(document: Document, head: int) -> list[int]:
    """The heads of what the sentence says that this noun is."""
    found = [
        child
        for child in document.dependents(head, ("appos",))
        if document.pos[child] == "NOUN"
        or (document.pos[child] == "PROPN" and document.lower[child] in TITLES)
    ]
    parent = document.heads[head]
    if document.dependencies[head] == "appos" and document.pos[head] == "PROPN":
        found += [parent] if document.pos[parent] == "NOUN" else []
    verbs = document.dependents(head, ("relcl",))
    verbs += [parent] if document.dependencies[head] == "nsubj" else []
    for verb in verbs:
        subject = document.child(verb, ("nsubj",))
        if (
            document.lemmas[verb] == "be"
            and subject is not None
            and antecedent(document, subject) == head
            and document.dependencies[verb] in ("ROOT", "relcl")
            and not any(
                document.dependencies[c] == "neg" or document.tags[c] == "MD"
                for c in document.children[verb]
            )
        ):
            found += document.dependents(verb, ("attr", "acomp"))
    return found
