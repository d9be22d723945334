"""Event relation prediction (section 2.3), with the kinds of feature in Table 2."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from esln.extract.document import Document
from esln.extract.english import wordnet
from esln.extract.english.lexicon import SPEECH, words
from esln.extract.english.link_patterns import BACKWARD, FORWARD, JOINED
from esln.extract.english.reasons import is_unambiguous
from esln.extract.english.syntax import (
    AUXILIARY,
    GRAMMAR,
    clause_head,
    find_subject,
    is_time,
    tense,
)
from esln.extract.linear import Features, LinearModel
from esln.extract.patterns import Matcher
from esln.model import Basis, EventMention, Link, LinkType

# A link points from the earlier word to the later (>), or back (<).
LABELS = (
    "none",
    *(f"{kind} >" for kind in LinkType),
    *(f"{kind} <" for kind in LinkType if kind is not LinkType.OVERLAP),
)
THRESHOLD = 0.13
# The corpus joins whole clauses only, and so undercounts links such as "after the crash".
STATED_ODDS = 8

_STATED = Matcher((*FORWARD, *BACKWARD), GRAMMAR)
_JOINED = Matcher(JOINED, GRAMMAR)
_REASONS = (LinkType.CAUSE, LinkType.PURPOSE)
_SIGNALS = {
    "succession": words(
        "then next later after afterwards subsequently eventually finally soon following second"
    ),
    "result": words("so thus therefore hence consequently result thereby this"),
    "contrast": words("but however yet although though still instead nevertheless"),
    "addition": words("also too additionally addition moreover furthermore"),
}
_MENTAL = words("communication cognition emotion perception")
_CONNECTING = words("mark advmod cc aux neg")


@dataclass(frozen=True, slots=True)
class Pair:
    """Two triggers in text order. `stated` is the label that the construction `rule` gives."""

    first: int
    second: int
    rule: str
    stated: int = 0


def find_links(
    document: Document, events: Mapping[int, EventMention], model: LinearModel
) -> Iterator[Link]:
    found = candidates(document, events)
    cases = features(document, found)
    for pair, case, row in zip(found, cases, model.probabilities(cases).tolist(), strict=True):
        if pair.stated:
            row[pair.stated] *= STATED_ODDS
        label = max(range(1, len(LABELS)), key=row.__getitem__)
        confidence = row[label] / sum(row)
        kind, direction = LABELS[label].split()
        source, target = events[pair.first], events[pair.second]
        if direction == "<":
            source, target = target, source
        stated = label == pair.stated
        if confidence >= THRESHOLD and (stated or _is_plausible(document, kind, source, target)):
            sure = stated and (
                kind not in _REASONS
                or is_unambiguous(document, pair.first, pair.second, confidence)
            )
            yield Link(
                source=source.span,
                target=target.span,
                type=kind,
                basis=Basis.STATED if sure else Basis.INFERRED,
                confidence=round(confidence, 3),
                evidence=model.evidence(pair.rule, case, label),
            )


def _is_plausible(
    document: Document, kind: str, source: EventMention, target: EventMention
) -> bool:
    """An inferred order must agree with the dates, and only words and thoughts have a content."""
    if kind == LinkType.ATTRIBUTION:
        token = document.tokens(source.span.start, source.span.end)[0]
        root = wordnet.action(document.lemmas[token], document.pos[token]).root
        return root in SPEECH or wordnet.entry(root, "VERB").kind in _MENTAL
    if kind == LinkType.SEQUENCE and (source.negated or target.negated):
        return False
    if kind in (LinkType.BEFORE, LinkType.SEQUENCE, LinkType.CAUSE) and source.date and target.date:
        return source.date <= target.date or source.date.startswith(target.date)
    return True


def label_of(kind: str | None, source: int, target: int) -> int:
    if f"{kind} >" not in LABELS:
        return 0
    forward = source < target or kind == LinkType.OVERLAP
    return LABELS.index(f"{kind} {'>' if forward else '<'}")


def candidates(document: Document, triggers: Container[int]) -> list[Pair]:
    """The pairs that a construction, a clause boundary or a sentence boundary joins."""
    pairs: dict[tuple[int, int], Pair] = {}

    def add(one: int, other: int, rule: str, stated: int = 0) -> None:
        first, second = sorted(_predicate(document, end, triggers) for end in (one, other))
        if first != second and first in triggers and second in triggers:
            pairs.setdefault((first, second), Pair(first, second, rule, stated))

    # A copula is seldom a trigger, but it heads the clause of a predicate that is.
    clauses = [
        token
        for token, lemma in enumerate(document.lemmas)
        if token in triggers or (lemma == "be" and _predicate(document, token, triggers) != token)
    ]
    for trigger in clauses:
        for pattern, other in _STATED.matches(document, trigger):
            ends = (trigger, other) if pattern in FORWARD else (other, trigger)
            add(trigger, other, pattern.name, label_of(pattern.label, *ends))
    for trigger in clauses:
        for pattern, other in _JOINED.matches(document, trigger):
            add(trigger, other, pattern.name)
    roots = [_main(document, token) for token, head in enumerate(document.heads) if token == head]
    for root, following in pairwise(roots):
        last = max(document.dependents(root, ("conj",)), default=root)
        add(root, following, "adjacent sentences")
        add(last, following, "adjacent clauses")
    return list(pairs.values())


def _predicate(document: Document, token: int, triggers: Container[int]) -> int:
    if document.lemmas[token] == "be":
        for child in document.dependents(token, ("acomp", "attr")):
            if child in triggers:
                return child
    return token


def _main(document: Document, root: int) -> int:
    """What a sentence is about: in "police said he fled", the fleeing."""
    reported = document.child(root, ("ccomp",)) if document.lemmas[root] in SPEECH else None
    return root if reported is None else reported


def features(document: Document, pairs: list[Pair]) -> list[Features]:
    tokens = {token for pair in pairs for token in (pair.first, pair.second)}
    clauses = {token: _Clause(document, token) for token in tokens}
    return [_features(document, p, clauses[p.first], clauses[p.second]) for p in pairs]


class _Clause:
    """What the link model knows of one event."""

    def __init__(self, document: Document, token: int) -> None:
        lemma, pos = document.lemmas[token], document.pos[token]
        token = clause_head(document, token)
        children = document.children[token]
        self.lemma, self.tag = lemma, document.tags[token]
        auxiliaries = [document.lower[child] for child in document.dependents(token, AUXILIARY)]
        self.form = " ".join((*auxiliaries[:2], self.tag))
        self.past = tense(document, token) == "past"
        subject = find_subject(document, token)
        self.subject = document.lemmas[subject[1]] if subject else ""
        self.subject_tag = document.tags[subject[1]] if subject else "none"
        self.timed = any(
            is_time(document, word)
            for child in children
            for word in (child, *document.children[child])
        )
        self.connectives = [
            document.lower[child]
            for child in children
            if document.dependencies[child] in _CONNECTING
        ]
        start = document.extents[token][0]
        if document.dependencies[token] in ("pcomp", "pobj"):
            start = document.heads[token]
        self.traits = [
            f"lemma={self.lemma}",
            f"class={wordnet.entry(lemma, pos).kind}",
            f"form={self.form}",
            f"opens with {document.lower[start]}",
            f"follows {document.before(start) or 'nothing'}",
            f"subject={self.subject_tag}",
            f"timed={self.timed}",
            *(f"has {word}" for word in self.connectives),
        ]
        opening = {*self.connectives, *document.lower[start : min(token, start + 3)]}
        self.signals = [f"a word of {sense}" for sense, cues in _SIGNALS.items() if opening & cues]
        self.dates = [
            time.value
            for word in range(start, document.extents[token][1] + 1)
            if (time := document.time_at.get(word)) and time.value
        ]


def _features(document: Document, pair: Pair, one: _Clause, other: _Clause) -> Features:
    first, second = (clause_head(document, token) for token in (pair.first, pair.second))
    if document.sentence_of[first] != document.sentence_of[second]:
        path = "next sentence"
    else:
        path = _path(document, first, second)
    found = [
        f"construction={pair.rule}",
        f"states {LABELS[pair.stated]}",
        f"path={path}",
        f"{path}: tags={one.tag} {other.tag}",
        f"{path}: forms={one.form}, {other.form}",
        f"{path}: timed={one.timed} {other.timed}",
        f"{path}: same subject={one.subject == other.subject}",
        f"{path}: distance={abs(second - first).bit_length()}",
        f"same action={one.lemma == other.lemma}",
        *(f"{path}: first {trait}" for trait in one.traits),
        *(f"{path}: second {trait}" for trait in other.traits),
        *(f"second has {word}" for word in other.connectives),
        *(f"second has {signal}" for signal in other.signals),
        *(f"{path}: second has {signal}" for signal in other.signals),
        f"{path}: past={one.past} {other.past}, dated={bool(one.dates)} {bool(other.dates)}",
        f"first={one.lemma}",
        f"second={other.lemma}",
    ]
    if one.dates and other.dates:
        found.append(f"dates ascend={one.dates[0] < other.dates[0]}")
    if path == "next sentence":
        start = document.parse.sentences[document.sentence_of[second]][0]
        gap = document.article.text[document.parse.ends[start - 1] : document.parse.starts[start]]
        found.append(f"new paragraph={gap.count(chr(10)) > 1}")
        found.append(f"sentence opens {' '.join(document.lower[start : start + 2])}")
    else:
        between = document.dependents(first, ("cc",))
        found += [f"{path}: joined by {document.lower[word]}" for word in between]
    return found


def _path(document: Document, first: int, second: int) -> str:
    """The dependencies from the first trigger up (<) and then down (>) to the second."""
    up, down = ([token, *document.ancestors(token)] for token in (first, second))
    shared = set(up) & set(down)
    dependencies = document.dependencies
    return " ".join(
        (
            *(f"<{dependencies[token]}" for token in up if token not in shared),
            *(f">{dependencies[token]}" for token in reversed(down) if token not in shared),
        )
    )
