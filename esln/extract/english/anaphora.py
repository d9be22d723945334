"""Coreference of concepts within an article (section 2.1), by ranking antecedents."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from esln.extract.document import Document
from esln.extract.english import wordnet
from esln.extract.english.names import Identity, abbreviates, conflict
from esln.extract.english.phrases import Phrases
from esln.extract.english.referents import Referent, quoted_speakers, referents
from esln.extract.english.syntax import GRAMMAR, antecedent, find_subject
from esln.extract.linear import Features, LinearModel, softmax
from esln.extract.patterns import Matcher, Pattern
from esln.model import Coreference, Evidence

THRESHOLD = 0.3
SURE = 0.5
QUOTED_SPEAKER_CONFIDENCE = 0.9
PRONOUN_CANDIDATES = 10
SENTENCES_BACK = 3
SAME_WORD_CANDIDATES = 4
NAME_CANDIDATES = 3

_EQUATING = Matcher(
    (
        Pattern("apposition", "", "<appos"),
        Pattern("copula", "", "<attr:be|become|remain+!not subject"),
        Pattern("naming", "", "<oprd:call|name|title|dub subject"),
        Pattern("known as", "", "<pobj:as <prep:know subject"),
    ),
    GRAMMAR,
)


def resolve(document: Document, phrases: Phrases, model: LinearModel) -> Iterator[Coreference]:
    """Join each mention to the cluster of its likely antecedents, if one is sure enough."""
    mentions = referents(document, phrases)
    for pronoun, speaker in quoted_speakers(document, mentions):
        yield Coreference(
            kind="concept",
            mention=pronoun.phrase.span,
            other=speaker.phrase.span,
            confidence=QUOTED_SPEAKER_CONFIDENCE,
            evidence=Evidence("speaker of the quotation"),
        )
    choices = list(rankings(document, mentions))
    scores = model.scores([case for _, _, cases in choices for case in cases])[:, 0]
    ends = np.cumsum([len(cases) for _, _, cases in choices]).tolist()
    cluster_of: dict[Referent, Referent] = {}
    identities: dict[Referent, set[Identity]] = {}
    for (mention, candidates, cases), end in zip(choices, ends, strict=True):
        own = scores[end - len(cases) : end].tolist()
        open_to = [
            index
            for index, other in enumerate(candidates)
            if not any(
                conflict(mention.identity, identity)
                for identity in identities.get(cluster_of.get(other, other), (other.identity,))
            )
        ]
        *shares, _ = softmax([*(own[index] for index in open_to), own[-1]])
        support: dict[Referent, float] = defaultdict(float)
        for index, share in zip(open_to, shares, strict=True):
            support[cluster_of.get(candidates[index], candidates[index])] += share
        cluster = max(support, key=support.__getitem__, default=mention)
        inside = [i for i in open_to if cluster_of.get(candidates[i], candidates[i]) is cluster]
        if inside and support[cluster] >= _threshold(mention, [candidates[i] for i in inside]):
            best = max(inside, key=own.__getitem__)
            cluster_of[mention] = cluster
            identities.setdefault(cluster, {cluster.identity}).add(mention.identity)
            yield Coreference(
                kind="concept",
                mention=mention.phrase.span,
                other=candidates[best].phrase.span,
                confidence=round(support[cluster], 3),
                evidence=model.evidence("antecedent model", cases[best]),
            )


def _threshold(mention: Referent, antecedents: list[Referent]) -> float:
    """A summary may put a name in place of a pronoun or a new description: be sure of those."""
    if mention.pronoun:
        return THRESHOLD if mention.pronoun in ("i", "we", "you") else SURE
    echoed = any(_match(mention, other) not in ("synonym", "other head") for other in antecedents)
    return THRESHOLD if echoed or mention.role in ("appos", "attr") else SURE


def rankings(
    document: Document, mentions: list[Referent]
) -> Iterator[tuple[Referent, list[Referent], list[Features]]]:
    """Each mention's possible antecedents, nearest first, with a case for each and one for none."""
    equated = _equated(document, mentions)
    by_word: dict[str, list[Referent]] = defaultdict(list)
    named: list[Referent] = []
    for mention in mentions:
        if mention.pronoun:
            found = _for_pronoun(document, mention, mentions, by_word)
        else:
            found = [m for key in mention.keys for m in by_word[key][-SAME_WORD_CANDIDATES:]]
            found += equated[mention]
            if mention.determiner in ("the", "this") and mention.phrase.form == "noun":
                found += islice(
                    (m for m in named[:-12:-1] if _may_describe(mention, m)), NAME_CANDIDATES
                )
                found += [m for key in mention.kin for m in by_word[key][-1:]]
        found = sorted({m for m in found if _may_corefer(mention, m)}, key=lambda m: -m.index)
        if found:
            cases = [
                _features(document, mention, other, rank, other in equated[mention])
                for rank, other in enumerate(found)
            ]
            yield mention, found, [*cases, _alone(document, mention)]
        for key in (*mention.keys, *mention.kin_keys):
            by_word[key].append(mention)
        if mention.phrase.form == "name":
            named.append(mention)


def _equated(document: Document, mentions: list[Referent]) -> dict[Referent, list[Referent]]:
    """The earlier mentions that an apposition or a copula sets each one beside."""
    by_head = {mention.phrase.head: mention for mention in reversed(mentions)}
    equated: dict[Referent, list[Referent]] = defaultdict(list)
    for head, mention in by_head.items():
        for _, token in _EQUATING.matches(document, head):
            other = by_head.get(antecedent(document, token))
            if other and other.index < mention.index:
                equated[mention].append(other)
    return equated


def _for_pronoun(
    document: Document,
    mention: Referent,
    mentions: list[Referent],
    by_word: dict[str, list[Referent]],
) -> list[Referent]:
    if mention.pronoun in ("i", "we", "you"):
        # Each quotation may have a speaker of its own.
        earlier = [m for m in by_word[mention.pronoun][-2:] if m.quotation == mention.quotation]
        return earlier[-1:]
    if mention.pronoun == "this":
        return []
    near = reversed(mentions[max(0, mention.index - 60) : mention.index])
    return list(
        islice(
            (
                m
                for m in near
                if mention.sentence - m.sentence <= SENTENCES_BACK
                and _agrees(mention, m)
                and not _is_bound(document, mention, m)
            ),
            PRONOUN_CANDIDATES,
        )
    )


def _agrees(pronoun: Referent, other: Referent) -> bool:
    if other.pronoun:
        return other.pronoun == pronoun.pronoun or (other.pronoun, pronoun.pronoun) == (
            "this",
            "it",
        )
    if other.category == "time" or other.role in ("compound", "nmod", "amod"):
        return False
    if pronoun.pronoun == "they":
        return other.plural or other.category == "group"
    if pronoun.pronoun == "it":
        return not other.plural and other.category != "person"
    return not other.plural and (other.category == "person" or other.phrase.form == "name")


def _is_bound(document: Document, pronoun: Referent, other: Referent) -> bool:
    """In "the pilots flew them", the object cannot be the subject: that would be "themselves"."""
    head = pronoun.phrase.head
    if pronoun.role != "dobj" or "sel" in document.lower[head]:
        return False
    subject = find_subject(document, document.heads[head])
    return subject is not None and antecedent(document, subject[1]) == other.phrase.head


def _may_describe(noun: Referent, name: Referent) -> bool:
    return bool(noun.category) and (noun.category == name.category or name.determiner == "the")


def _may_corefer(mention: Referent, other: Referent) -> bool:
    if "no" in (mention.determiner, other.determiner):
        return False
    inside = other.phrase.first <= mention.phrase.head <= other.phrase.last
    return not (inside and not mention.pronoun) and not conflict(mention.identity, other.identity)


def _alone(document: Document, mention: Referent) -> Features:
    head = mention.phrase.head
    found = [
        f"new {mention.shape}",
        f"new {mention.shape} as {mention.role}",
        f"new {mention.shape} of class {mention.kind}",
        f"new {document.lemmas[head]}",
        f"new {mention.shape} with {min(mention.phrase.last - head, 3)} words after",
        f"new {mention.shape} with {min(len(mention.modifiers), 3)} modifiers",
    ]
    if mention.pronoun == "it":
        verb = document.heads[head]
        found.append(f"new it with {document.lemmas[verb]}")
        found += [f"new it beside {document.dependencies[c]}" for c in document.children[verb]]
    return found


def _features(
    document: Document, mention: Referent, other: Referent, rank: int, equated: bool
) -> Features:
    apart = mention.sentence - other.sentence
    apart = apart if apart < 3 else apart.bit_length() + 1
    if mention.pronoun:
        return _pronoun_features(document, mention, other, rank, apart)
    match = "equated" if equated else _match(mention, other)
    added, dropped = mention.modifiers - other.modifiers, other.modifiers - mention.modifiers
    modifiers = (
        f"modifiers added={bool(added)}, dropped={bool(dropped)}, kept={added != mention.modifiers}"
    )
    forms = f"{mention.phrase.form} after {other.phrase.form}"
    found = [
        f"{match}: {forms}",
        f"{match}: {mention.shape} after {other.shape}",
        f"{match}: {mention.shape} at rank {min(rank, 4)}",
        f"{match}: {mention.phrase.form} {apart} sentences on",
        f"{match}: {mention.kind} after {other.kind}",
        f"{match}: same number={mention.plural == other.plural}",
        f"{match}: antecedent said {min(other.repeats.bit_length(), 4)} times",
        f"{match}: {mention.shape} with {modifiers}",
        f"{match}: {other.determiner} antecedent with {modifiers}",
        f"{match}: {mention.determiner} {mention.phrase.form} {apart} sentences on",
        f"{match}: {mention.role} after {other.role}",
        f"{match}: {mention.shape} of class {mention.kind}",
        f"{match}: antecedent as {other.role}",
        f"{match}: {document.lemmas[mention.phrase.head]}",
        f"{match}: {forms} adding {min(len(mention.modifiers - other.modifiers), 3)} "
        f"and dropping {min(len(other.modifiers - mention.modifiers), 2)} modifiers",
    ]
    if equated:
        first, last = mention.phrase.first, mention.phrase.last
        marks = f"{document.before(first)} and {document.after(last)[:1]}"
        found += [
            f"equated {mention.role} with {mention.shape} after {other.kind}",
            f"equated {mention.role} {(first - other.phrase.last).bit_length()} away",
            f"equated {mention.role} between {marks}",
            f"equated with {other.lemma}",
        ]
    if mention.numbers != other.numbers and mention.numbers:
        found.append(f"new number, and had one={bool(other.numbers)}")
    return found


def _match(mention: Referent, other: Referent) -> str:
    if mention.words == other.words:
        return "same words"
    if mention.lemma == other.lemma:
        return "same head"
    names = mention.identity.name, other.identity.name
    if names[0] and names[1]:
        return "acronym" if abbreviates(names[0], names[1]) else "part of name"
    if mention.lemma in other.modifiers:
        return "head in antecedent"
    related = wordnet.similarity(mention.entry, other.entry) >= 0.8
    return "synonym" if related else "other head"


def _pronoun_features(
    document: Document, mention: Referent, other: Referent, rank: int, apart: int
) -> Features:
    word, head, earlier = mention.pronoun, mention.phrase.head, other.phrase.head
    word = "he/she" if word in ("he", "she") else word
    inside = other.phrase.first <= head <= other.phrase.last
    verb = next((t for t in document.ancestors(head) if document.pos[t] == "VERB"), head)
    found = [
        f"{word} after {other.shape}",
        f"{word} after {other.kind}",
        f"{word} after {other.category}, plural={other.plural}",
        f"{word} after {other.lemma}",
        f"{word} at rank {rank}",
        f"{word} {apart} sentences on",
        f"{word} after one said {min(other.repeats.bit_length(), 4)} times",
        f"{mention.role} after {other.role}, {min(apart, 2)} sentences on",
        f"pronoun {(mention.index - other.index).bit_length()} mentions on, {other.role}",
        f"antecedent at depth {min(other.depth, 5)}, same sentence={not apart}",
        f"pronoun quoted={bool(mention.quotation)}, antecedent={bool(other.quotation)}",
    ]
    if other.identity.gender:
        found.append("same gender")
    subject = (
        find_subject(document, document.heads[verb])
        if document.dependencies[verb] == "ccomp"
        else None
    )
    if subject and subject[1] == earlier:
        found.append(f"{word} as {mention.role} in what the antecedent says")
    if inside:
        found.append(f"{mention.role} inside antecedent")
    if document.heads[earlier] == verb:
        found.append(f"{mention.role} in the clause of {other.role}")
    elif not apart and document.heads[earlier] in document.ancestors(head):
        found.append(f"{mention.role} below the clause of {other.role}")
    if document.lemmas[document.heads[earlier]] == document.lemmas[document.heads[head]]:
        found.append("same governing word")
    return found
