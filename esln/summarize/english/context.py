"""What a sentence owes to its neighbours, and so loses or lacks when it stands alone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from esln.summarize.english.tree import Tree
from esln.summarize.english.words import (
    DEMONSTRATIVES,
    FILLERS,
    GIVEN,
    LEANING,
    NEUTER,
    OPENERS,
    OPENING_PHRASES,
    PLURAL,
    RELABELS,
    REPORTING,
    SINGULAR,
    SPEAKERS,
)

SHORTEST, LONGEST = 3, 70
FRAGMENT = "is not a whole statement"
QUOTATION = "is part of a longer quotation"
LEANS = "leans on the sentence before it"
_JUNK = re.compile(
    r"https?:|www\.|\S@|[|•©►»<>{}\[\]*#=]|\.\s?\.\s?\.|…|[a-z][.!?][A-Z][a-z]"
    r"|\b[A-Z]{2,}(?: [A-Z]{2,}){2}|\((?:AP|Reuters|Photo)"
    r"|(?i:\b(?:click here|subscribe|newsletter|all rights|photo by|getty|advertisement)\b)"
)
_END = re.compile(r"""\.(?:''|["”’')])*$""")


def sentence_flaw(tree: Tree) -> str:
    """Why nothing in the sentence is fit to use, if that is so."""
    text = tree.passage.network.text(tree.passage.span)
    first = text.lstrip("\"“`'‘")
    if not tree.balanced and not _close_quotation(tree):
        return QUOTATION
    if _JUNK.search(text) or text.count("(") != text.count(")") or "?" in text:
        return "is not running prose"
    if not (first[:1].isupper() or first[:1].isdigit()) or not _END.search(text):
        return FRAGMENT
    return ""


def _close_quotation(tree: Tree) -> bool:
    """Give its missing mark to the first or last sentence of a quotation, if it has the speaker."""
    root, first, last = tree.roots[0], tree.tokens[0], tree.tokens[-1]
    marks = "".join(word for word in tree.text.values() if word in ("“", "”"))
    if root in tree.quoted or tree.lemmas[root] not in REPORTING:
        return False
    opens, closes = first in tree.quoted, last in tree.quoted
    if not re.fullmatch("(“”)+", "“" * opens + marks + "”" * closes):
        return False
    tree.text[first] = "“" * opens + tree.text[first]
    tree.text[last] += "”" * closes
    return True


def drop_connectives(tree: Tree) -> None:
    """Leave out the words that tie a sentence to one that the summary may not have."""
    for root in tree.roots:
        drop_opening(tree, tree.tokens[0], root)
        for verb in (root, *tree.all(root, "ccomp")):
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


def drop_opening(tree: Tree, first: int, root: int) -> None:
    while first < root:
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
    if head in tree.quoted and tree.text[core[0]] == "“" and tree.quoted.issuperset(words):
        return "is a quotation without its speaker"
    if any(c in words for c in tree.all(head, "mark")) or tree.tags[words[0]] in ("WDT", "VB"):
        return FRAGMENT
    if (
        tree.lower[words[0]] in LEANING
        and tree.deps[words[0]] != "expl"
        and not _completed(tree, words[0])
    ):
        return LEANS
    if tree.lemmas[head] in ("say", "add") and tree.child(head, "ccomp", "dobj", "xcomp") is None:
        return FRAGMENT
    if tree.text[core[-1]] == ":" or tree.pos[words[-1]] in ("CCONJ", "DET", "AUX", "PART"):
        return FRAGMENT
    return ""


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
        kinds = ("GPE", "LOC", "FAC") if word == "there" else ("DATE",)
        sequel = word == "then" and any(tree.pos[t] == "VERB" for t in before)
        return not sequel and not any(tree.entity(t) in kinds for t in before)
    if word in ("latter", "same", "another", "others", "similar", "else") and len(before) < 6:
        return True
    return word == "so" and tree.lemmas.get(token - 1) == "do" and len(before) < 10


def _nouns(tree: Tree, token: int, before: Sequence[int], known: Sequence[int]) -> list[int]:
    """What a pronoun could stand for: an earlier noun or, from an opening phrase, the subject."""
    chain = [token, *tree.ancestors(token)]
    fronted = [t for t in chain if tree.deps[t] in ("advcl", "prep") and t < tree.heads[t]]
    subjects = [s for t in fronted[-1:] if (s := tree.subject(tree.heads[t])) in known]
    nouns = [t for t in before if tree.deps[t] not in ("compound", "npadvmod", "amod", "nmod")]
    if tree.deps[token].startswith("nsubj") and tree.deps[tree.heads[token]] == "ROOT":
        nouns = [t for t in nouns if tree.deps[t].startswith(("nsubj", "poss"))]
    return [t for t in (*nouns, *subjects) if t is not None and tree.entity(t) != "DATE"]


def _has_person(tree: Tree, token: int, known: Sequence[int]) -> bool:
    network = tree.passage.network
    mention = tree.concepts.get(token)
    concept = network.concept_of[mention.span] if mention else None
    speakers = [
        t
        for t in known
        if t > token
        and tree.deps[t] == "nsubj"
        and tree.lemmas[tree.heads[t]] in REPORTING
        and token not in tree.quoted
    ]
    for noun in (*_nouns(tree, token, [t for t in known if t < token], known), *speakers):
        other = tree.concepts.get(noun)
        if tree.pos[noun] == "PRON":
            if SINGULAR.get(tree.lower[noun]) == SINGULAR[tree.lower[token]] and noun < token:
                return True
        elif other and concept and len(concept.mentions) > 1:
            if network.concept_of[other.span] is concept:
                return True
        elif noun < token and (tree.entity(noun) == "PERSON" or tree.deps[noun] == "nsubj"):
            return True
    return False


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
    impersonal = tree.lemmas[verb] in ("be", "seem", "appear", "take") or tree.pos[verb] == "ADJ"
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


def presumed(tree: Tree, core: Sequence[int]) -> dict[str, bool]:
    """The nouns spoken of as known ("the company"), and whether each is a subject."""
    found = {}
    for token in presumed_heads(tree, core):
        owner = tree.heads[token] if tree.deps[token] == "poss" else token
        if token not in tree.people:
            found[tree.lemmas[token]] = tree.deps[owner].startswith("nsubj")
    return found


def presumed_heads(tree: Tree, tokens: Sequence[int]) -> Iterator[int]:
    """Nouns with "the" and nothing that says which, where earlier sentences may have said it."""
    seen = set(GIVEN)
    earlier = tree.parse.lemmas[: tree.tokens[0]]
    for token in tokens if earlier else ():
        lemma = tree.lemmas[token]
        if (
            tree.pos[token] == "NOUN"
            and lemma not in seen
            and any(tree.lower[c] == "the" for c in tree.all(token, "det"))
            and tree.deps[token] not in ("attr", "appos")
            and not _defined(tree, token)
            and (lemma in RELABELS or lemma in earlier or tree.deps[token].startswith("nsubj"))
        ):
            yield token
        seen.add(lemma)


def _defined(tree: Tree, noun: int) -> bool:
    return bool(tree.all(noun, "prep", "relcl", "acl", "appos", "ccomp")) or any(
        tree.pos[c] == "PROPN" or tree.entity(c) in ("NORP", "DATE") or tree.tags[c] == "JJS"
        for c in tree.all(noun, "compound", "nmod", "amod", "nummod")
    )
