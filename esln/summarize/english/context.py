"""What a sentence owes to its neighbours, and so loses or lacks when it stands alone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from esln.model import Concept
from esln.summarize.english.tree import Tree
from esln.summarize.english.words import (
    ABSTRACT,
    DEMONSTRATIVES,
    FILLERS,
    GIVEN,
    LEANING,
    NEUTER,
    OPENERS,
    OPENING_PHRASES,
    PLURAL,
    POSES,
    RELABELS,
    REPORTING,
    SINGULAR,
    SPEAKERS,
)
from esln.summarize.statements import Presumption

SHORTEST, LONGEST = 3, 70
FRAGMENT = "is not a whole statement"
LEANS = "leans on the sentence before it"
_JUNK = re.compile(
    r"https?:|www\.|\S@|[|•©►»<>{}\[\]*#=]|\.\s?\.\s?\.|…|[a-z][.!?][A-Z][a-z]"
    r"|[a-z] (?:The|An?|In) [a-z]|�|\b[A-Z]{2,}(?: [A-Z]{2,}){2}|\((?:AP|Reuters|Photo)"
    r"|(?i:\b(?:click here|subscribe|newsletter|all rights|photo by|getty|advertisement)\b)"
)
_NEWSGATHERING = re.compile(
    r"(?:not|n['’]t|no) immediate|(?:declined?|refused?|reached) (?:to|for|further) comment"
    r"|(?:return|respond to|answer)\w* (?:\w+ ){0,2}(?:calls?|requests?|messages?|e-?mails?)\b"
    r"|contributed to this|no further details"
)
_END = re.compile(r"""\.(?:''|["”’')])*$""")


def sentence_flaw(tree: Tree) -> str:
    """Why nothing in the sentence is fit to use, if that is so."""
    text = tree.passage.network.text(tree.passage.span)
    first = text.lstrip("\"“`'‘")
    if _JUNK.search(text) or text.count("(") != text.count(")") or "?" in text:
        return "is not running prose"
    if (
        len(opening := tree.text[tree.tokens[0]]) > 1
        and opening.isupper()
        and tree.pos[tree.tokens[0]] in ("ADP", "DET", "SCONJ")
    ):
        return "is not running prose"
    if ":" in text[:16] and text[0] not in '"“`':
        return "is not running prose"
    if _NEWSGATHERING.search(text):
        return "is about gathering the news"
    if not (first[:1].isupper() or first[:1].isdigit()) or not _END.search(text):
        return FRAGMENT
    return ""


def drop_connectives(tree: Tree) -> None:
    """Leave out the words that tie a sentence to one that the summary may not have."""
    for root in tree.roots:
        drop_opening(tree, tree.tokens[0], root)
        for verb in (root, *tree.all(root, "ccomp", "parataxis")):
            for token in tree.all(verb, "advmod"):
                if token in tree.quoted or tree.children[token]:
                    continue
                enclosed = tree.word(token - 1) == "," and tree.word(token + 1) in (",", ".")
                paired = any(tree.lower[t] in ("only", "but") for t in range(root, token))
                filler = tree.lower[token] in FILLERS and (tree.lower[token] != "too" or enclosed)
                if (filler and not paired) or tree.lower[token] == "here":
                    tree.dropped.add(token)
                    if enclosed:
                        tree.dropped.update(
                            (token - 1, token + 1)[: 1 + (tree.word(token + 1) == ",")]
                        )


def soften_demonstratives(tree: Tree) -> None:
    """Make "this study" "the study", which can be understood without the sentence before."""
    for token in tree.tokens:
        head = tree.heads[token]
        pointing = tree.lower[token] in ("this", "these") and tree.deps[token] == "det"
        vague = tree.lemmas.get(head) in ABSTRACT or tree.entity(head) in ("DATE", "TIME")
        plain = not vague and token not in tree.quoted and tree.pos[head] == "NOUN"
        if pointing and plain and _points_back(tree, token, range(tree.tokens[0], token)):
            tree.text[token] = tree.lower[token] = "the"
            tree.softened.add(head)


def drop_opening(tree: Tree, first: int, root: int) -> None:
    while first < root and first not in tree.quoted:
        opening = " ".join(tree.lower[t] for t in range(first, min(first + 6, root)))
        size = next(
            (len(p.split()) for p in OPENING_PHRASES if f"{opening} ".startswith(f"{p} ,")), 0
        )
        if not size and tree.lower[first] in OPENERS:
            modifies = tree.pos[tree.heads[first]] in ("VERB", "AUX") and not tree.children[first]
            adverb = tree.deps[first] in ("advmod", "intj") and modifies
            size = int(tree.tags[first] == "CC" or adverb or tree.word(first + 1) == ",")
        if not size:
            return
        size += tree.word(first + size) == ","
        tree.dropped.update(range(first, first + size))
        first += size


def shape_flaw(tree: Tree, head: int, core: Sequence[int]) -> str:
    """Why these tokens are no sentence of their own, if they are not."""
    words = [t for t in core if tree.is_word(t)]
    if not tree.is_clause(head) or not SHORTEST <= len(words) + len(tree.people) <= LONGEST:
        return FRAGMENT
    if any(c in words for c in tree.all(head, "mark")) or tree.tags[words[0]] in ("WDT", "VB"):
        return FRAGMENT
    if (
        tree.lower[words[0]] in LEANING
        and tree.deps[words[0]] != "expl"
        and not _completed(tree, words[0])
    ):
        return LEANS
    if any(tree.lower[t] in ("later", "earlier") and tree.word(t + 1) == "," for t in words[:4]):
        return LEANS
    subject = tree.subject(head)
    if subject is not None and _counts_something_unsaid(tree, subject):
        return LEANS
    if tree.lemmas[head] in ("agree", "disagree", "concur") and not tree.all(
        head, "ccomp", "xcomp", "prep"
    ):
        return LEANS
    if _is_caption(tree, head):
        return "reads like a picture's caption"
    if tree.lemmas[head] in ("say", "add") and tree.child(head, "ccomp", "dobj", "xcomp") is None:
        return FRAGMENT
    if tree.text[core[-1]] == ":" or tree.pos[words[-1]] in ("CCONJ", "DET", "AUX", "PART"):
        return FRAGMENT
    return ""


def _counts_something_unsaid(tree: Tree, subject: int) -> bool:
    """As in "The two were charged" and "A better one is planned"."""
    counts = tree.tags[subject] in ("CD", "JJS", "JJR") or tree.lower[subject] in (
        "one",
        "ones",
        "some",
        "many",
        "most",
        "all",
        "both",
        "several",
        "few",
        "none",
    )
    return (
        counts
        and tree.lower.get(subject - 1) != "no"
        and not tree.all(subject, "prep", "relcl", "nmod", "compound")
        and tree.entity(subject) not in ("MONEY", "DATE")
    )


def _is_caption(tree: Tree, verb: int) -> bool:
    """A caption tells of one moment in the simple present."""
    if (
        tree.tags[verb] not in ("VBZ", "VBP")
        or tree.pos[verb] != "VERB"
        or tree.lemmas[verb] in REPORTING
    ):
        return False
    prepositions = {tree.lower[t] for t in tree.all(verb, "prep")}
    placed = prepositions & {"during", "outside", "at", "near", "in", "on"}
    return tree.lemmas[verb] in POSES and bool(placed) and any(tree.entity(t) for t in tree.tokens)


def _completed(tree: Tree, token: int) -> bool:
    """As in "Since 1990", "Each year", "Both Tarn and Vale" and "Even though"."""
    following = token + 1
    if tree.lower[token] in ("both", "neither", "either"):
        return tree.deps[token] == "preconj"
    if tree.lower[token] in ("since", "each", "earlier", "later"):
        return tree.lower[following] not in ("then", "that", "of", ",") and (
            tree.lower[token] == "since" or tree.entity(following) == "DATE"
        )
    return tree.lower[token] == "even" and tree.pos[following] == "SCONJ"


def dangles(tree: Tree, token: int, known: Sequence[int]) -> bool:
    """Whether the word points to something that none of the `known` tokens supplies."""
    word, tag = tree.lower[token], tree.tags[token]
    before = [t for t in known if t < token]
    if word in SINGULAR:
        return not _has_person(tree, token, known)
    if word in PLURAL:
        return not any(_plural(tree, t) for t in _nouns(tree, token, before, known))
    if word in NEUTER and tag.startswith("PRP"):
        nouns = _nouns(tree, token, before, known)
        return not _expletive(tree, token) and not any(_neuter(tree, t) for t in nouns)
    if word in SPEAKERS and tag.startswith("PRP") and tree.text[token] != "US":
        return token not in tree.quoted or word.startswith("you")
    if word in DEMONSTRATIVES:
        return _points_back(tree, token, before)
    if word in ("here", "there", "then") and tree.deps[token] in ("advmod", "pcomp", "pobj"):
        kinds = {"there": ("GPE", "LOC", "FAC"), "then": ("DATE",)}.get(word, ())
        sequel = word == "then" and any(tree.pos[t] == "VERB" for t in before)
        return not sequel and not any(tree.entity(t) in kinds for t in before)
    if word == "same" and tree.deps[token] == "amod":
        return not any(tree.lower[t] == "as" for t in known) and len(before) < 16
    if (
        word == "time"
        and tree.words(range(max(token - 2, tree.tokens[0]), token)).lower() == "at the"
    ):
        return not tree.all(token, "prep", "relcl") and len(before) < 6
    if (
        word in ("latter", "another", "others", "similar", "else", "previous", "earlier")
        and len(before) < 6
    ):
        return tree.entity(token) != "DATE"
    return word == "so" and tree.lemmas.get(token - 1) == "do" and len(before) < 10


def _nouns(tree: Tree, token: int, before: Sequence[int], known: Sequence[int]) -> list[int]:
    """What a pronoun could stand for: an earlier noun or, from an opening phrase, the subject."""
    chain = [token, *tree.ancestors(token)]
    fronted = [t for t in chain if tree.deps[t] in ("advcl", "prep") and t < tree.heads[t]]
    subjects = [s for t in fronted[-1:] if (s := tree.subject(tree.heads[t])) in known]
    nouns = [t for t in before if tree.deps[t] not in ("compound", "npadvmod", "amod", "nmod")]
    if tree.lower[token] in ("them", "him"):
        # An object is never its own verb's subject, or it would be "themselves".
        verb = next((t for t in chain[1:] if tree.pos[t] in ("VERB", "AUX")), token)
        subject = tree.subject(verb)
        nouns = [t for t in nouns if subject is None or t not in tree.extent(subject)]
    if tree.deps[token].startswith("nsubj") and tree.deps[tree.heads[token]] == "ROOT":
        nouns = [t for t in nouns if tree.deps[t].startswith(("nsubj", "poss"))]
        if tree.lower[token] in ("it", "they") and tree.lemmas[tree.heads[token]] in REPORTING:
            return []
    return [t for t in (*nouns, *subjects) if t is not None and tree.entity(t) != "DATE"]


def _has_person(tree: Tree, token: int, known: Sequence[int]) -> bool:
    """Whether the sentence has its own subject or speaker for the pronoun to mean."""
    network, mention = tree.passage.network, tree.concepts.get(token)
    concept = network.concept_of[mention.span] if mention else None
    speakers = [
        t
        for t in known
        if t > token
        and tree.deps[t] == "nsubj"
        and tree.lemmas[tree.heads[t]] in REPORTING
        and token not in tree.quoted
    ]
    nouns = _nouns(tree, token, [t for t in known if t < token], known)
    for noun in (*nouns, *speakers):
        other = tree.concepts.get(noun)
        if tree.pos[noun] == "PRON":
            if SINGULAR.get(tree.lower[noun]) == SINGULAR[tree.lower[token]] and noun < token:
                return True
        elif other and network.concept_of[other.span] is concept:
            return True
        elif (
            noun in nouns
            and noun != token
            and (concept is None or not _named_elsewhere(concept, tree.deps[token]))
        ):
            subject = tree.deps[noun].startswith("nsubj") and tree.tags[noun] in ("NN", "NNP")
            if tree.entity(noun) == "PERSON" or (subject and tree.lemmas[noun] not in RELABELS):
                return True
    return False


def _named_elsewhere(concept: Concept, dep: str) -> bool:
    return dep != "poss" and any(mention.form == "name" for mention in concept.mentions)


def _plural(tree: Tree, token: int) -> bool:
    joined = tree.pos[token] in ("NOUN", "PROPN") and tree.child(token, "conj") is not None
    collective = tree.lemmas[token] in ("police", "family", "couple", "many", "some", "most")
    return tree.tags[token] in ("NNS", "NNPS") or joined or collective


def _neuter(tree: Tree, token: int) -> bool:
    return tree.tags[token] in ("NN", "NNP", "NNPS") and tree.entity(token) != "PERSON"


def _expletive(tree: Tree, token: int) -> bool:
    """As in "it is hard to say" and "made it clear that"."""
    verb = tree.heads[token]
    if tree.lower[token] != "it" or not tree.deps[token].startswith("nsubj"):
        return False
    holders = [verb, *tree.all(verb, "acomp")]
    extraposed = any(c > verb for h in holders for c in tree.all(h, "ccomp", "xcomp"))
    impersonal = tree.lemmas[verb] in ("seem", "appear", "take") or tree.pos[verb] == "ADJ"
    impersonal |= tree.lemmas[verb] == "be" and bool(tree.all(verb, "acomp", "attr"))
    return extraposed and (impersonal or tree.lemmas[verb] in ("estimate", "believe", "know"))


def _points_back(tree: Tree, token: int, before: Sequence[int]) -> bool:
    word, head = tree.lower[token], tree.heads[token]
    if tree.tags[token] in ("IN", "WDT") or tree.lower.get(token + 1) == "as":
        return False
    if (
        word == "such"
        and tree.child(head, "prep") is not None
        and any(tree.lower[c] == "as" for c in tree.all(head, "prep"))
    ):
        return False
    if word in ("those", "that") and tree.all(token, "relcl", "acl", "prep", "amod"):
        return False
    if word == "this" and tree.entity(token) in ("DATE", "TIME"):
        return False
    return not any(tree.lemmas[t] == tree.lemmas[head] for t in before if t != head)


def presumed(tree: Tree, known: Sequence[int], own: Sequence[int]) -> tuple[Presumption, ...]:
    """What a clause's `own` tokens speak of as known, though the `known` tokens do not give it."""
    found = []
    for token in presumed_heads(tree, known):
        owner = tree.heads[token] if tree.deps[token] == "poss" else token
        if token in own and token not in tree.people:
            lemma, subject = tree.lemmas[token], tree.deps[owner].startswith("nsubj")
            found.append(
                Presumption(
                    lemma,
                    subject,
                    lemma in RELABELS or token in tree.softened or bool(tree.all(token, "nummod")),
                )
            )
    return tuple(found)


def presumed_heads(tree: Tree, tokens: Sequence[int]) -> Iterator[int]:
    """Nouns with "the" and nothing that says which, where earlier sentences may have said it."""
    seen = set(GIVEN)
    earlier = tree.parse.lemmas[: tree.tokens[0]]
    for token in tokens if earlier else ():
        lemma = tree.lemmas[token]
        if (
            (tree.pos[token] == "NOUN" or (tree.pos[token] == "PROPN" and lemma in RELABELS))
            and lemma not in seen
            and any(tree.lower[c] == "the" for c in tree.all(token, "det"))
            and tree.deps[token] not in ("attr", "appos")
            and not _defined(tree, token)
            and (
                lemma in RELABELS
                or lemma in earlier
                or token in tree.softened
                or tree.deps[token].startswith("nsubj")
            )
        ):
            yield token
        seen.add(lemma)


def _defined(tree: Tree, noun: int) -> bool:
    return any(
        tree.word(tree.extent(c)[0] - 1) != "," or tree.deps[c] == "appos"
        for c in tree.all(noun, "prep", "relcl", "acl", "appos", "ccomp")
    ) or any(
        tree.pos[c] == "PROPN" or tree.entity(c) in ("NORP", "DATE") or tree.tags[c] == "JJS"
        for c in tree.all(noun, "compound", "nmod", "amod", "nummod")
    )
