"""From a source sentence to the statements in it, each a core with its asides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from esln.model import Span
from esln.summarize.english import context
from esln.summarize.english.asides import Aside, asides, needs_comma, with_conjunction
from esln.summarize.english.connectives import overrule
from esln.summarize.english.corrections import corrected
from esln.summarize.english.dates import make_absolute
from esln.summarize.english.frames import rebuilt
from esln.summarize.english.people import antecedent, mark_people
from esln.summarize.english.things import mark_things
from esln.summarize.english.tolls import weigh_tolls
from esln.summarize.english.tree import AUXILIARIES, Tree
from esln.summarize.english.words import CONDITIONS, REPORTING, SINGULAR, SPEAKERS
from esln.summarize.passages import Passage
from esln.summarize.statements import Clause, Function, Part, Statement

# In average words: what a clause loses by leaving the sentence that it was written for.
UPROOTED = 1.5
# Likewise, what a quotation loses by speaking of "I" or "we".
PERSONAL = 4.0
REWRITTEN = "no longer agrees with a correction"


def statements(passage: Passage) -> list[Statement]:
    """The whole sentence, its clauses that can stand alone, and any event that needs rebuilding."""
    tree = Tree(passage)
    for span, reason in passage.barred.items():
        tree.barred.update(dict.fromkeys(tree.within(span), reason))
    if passage.parse.sentence_at(passage.span.start) is None:
        return [
            rebuilt(tree, event) for event in passage.events if event.span not in passage.barred
        ]
    unfit = [event for event in passage.events if not corrected(tree, event)]
    for event in unfit:
        tree.barred.update(dict.fromkeys(tree.within(event.span), REWRITTEN))
    freed = [head for link in passage.overruled for head in overrule(tree, link)]
    context.drop_connectives(tree)
    optional = make_absolute(tree)
    mark_people(tree)
    mark_things(tree)
    weigh_tolls(tree)
    optional += asides(tree)
    flaw = context.sentence_flaw(tree)
    found = [
        _Builder(tree, head, tokens, optional).statement(flaw)
        for head, tokens in _frames(tree, freed)
    ]
    return found + [rebuilt(Tree(passage), e) for e in unfit if e.span not in passage.barred]


def _frames(tree: Tree, freed: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
    """Each clause that asserts something by itself: its verb, and its tokens."""
    root = tree.roots[0]
    cut = {token for tokens in tree.cut for token in tokens}
    whole = [token for token in tree.tokens if token not in cut]
    yield root, whole
    # Where anyone is reported or anything supposed, the parse cannot be trusted with its scope.
    if tree.reported or any(word in CONDITIONS for word in tree.lower.values()):
        return
    subject = tree.subject(root)
    fronted = subject is None or any(c < subject for c in tree.all(root, "advcl", "prep"))
    for verb in tree.children[root]:
        if verb not in tree.tokens or not tree.is_clause(verb):
            continue
        tokens = with_conjunction(tree, verb)
        opening, dep = tree.lower[tokens[0]], tree.deps[verb]
        joined = dep == "conj" and opening in ("and", "but") and not fronted
        spliced = dep in ("ccomp", "conj") and ";" in (
            tree.word(tokens[0] - 1),
            tree.word(tokens.stop),
        )
        factual = opening in ("because", "although", "though") or (
            opening in ("after", "when") and tree.tense(verb) == tree.tense(root) == "VBD"
        )
        factual &= dep == "advcl" and not tree.limited(root)
        if not (joined or spliced or factual or verb in freed) or not tree.detachable(tokens):
            continue
        first = next(
            t for t in tokens if tree.deps[t] not in ("mark", "cc") and tree.tags[t] != "WRB"
        )
        context.drop_opening(tree, first, verb) if spliced else None
        yield verb, list(range(first, tokens.stop))
        if spliced or (joined and opening == "and"):
            marks = {t for t in (tokens[0] - 1, tokens.stop) if tree.word(t) in (",", ";")}
            yield root, [t for t in whole if t not in tokens and t not in marks]


class _Builder:
    """Gives each token to a clause: `owner` maps it to 0 for the core, or else to its aside."""

    def __init__(self, tree: Tree, head: int, tokens: list[int], optional: Sequence[Aside]) -> None:
        self.tree, self.head = tree, head
        self.owner = dict.fromkeys(tokens, 0)
        self.asides: list[Aside] = [Aside(range(0))]
        self.parents: list[int | None] = [None]
        self.people = dict(tree.people)
        for aside in sorted(optional, key=lambda aside: -len(aside.tokens)):
            owners = {self.owner.get(token) for token in aside.tokens}
            parent = owners.pop()
            if (
                not owners
                and parent is not None
                and head not in aside.tokens
                and aside.tokens != self.asides[parent].tokens
                and tree.fixed.isdisjoint(aside.tokens)
                and not tree.dropped.issuperset(aside.tokens)
            ):
                self.owner.update(dict.fromkeys(aside.tokens, len(self.asides)))
                self.asides.append(aside)
                self.parents.append(parent)
        self.silent = tree.dropped | self._marks_of_asides()
        self.tokens: list[list[int]] = [[] for _ in self.asides]
        for token, clause in self.owner.items():
            if token not in self.silent:
                self.tokens[clause].append(token)

    def _marks_of_asides(self) -> set[int]:
        """An aside brings its own commas or dashes, so that they leave when it does."""
        tree, marks = self.tree, set()
        cuts = [Aside(tokens, "commas") for tokens in tree.cut]
        for aside in (*self.asides[1:], *cuts):
            before, after = aside.tokens[0] - 1, aside.tokens.stop
            if aside.marks == "dashes":
                marks |= {token for token in (before, after) if tree.is_dash(token)}
            elif aside.marks == "commas":
                marks |= {before} if tree.word(before) == "," else set()
                top = min(aside.tokens, key=tree.parse.depth)
                if tree.word(after) == "," and after + 1 in tree.tokens:
                    marks |= set() if needs_comma(tree, tree.heads[top], after) else {after}
        return marks

    def statement(self, flaw: str) -> Statement:
        tree, head, core = self.tree, self.head, self.tokens[0]
        drawn = len(tree.drawn_on)
        flaws = [self._flaw(clause) for clause in range(len(self.asides))]
        flaws[0] = flaw or context.shape_flaw(tree, head, core) or flaws[0]
        parts, subject = self._parts()

        sources = tuple(dict.fromkeys((tree.passage.span, *tree.drawn_on)))
        del tree.drawn_on[drawn:]
        simple = not tree.all(head, *AUXILIARIES, "neg", "conj") and head - 1 in self._subject()
        return Statement(
            sources=sources,
            clauses=tuple(self._clause(n, parts, flaw) for n, flaw in enumerate(flaws)),
            parts=tuple(parts),
            main=self._main(),
            plain=self._plain(),
            single=not any(
                tree.pos[t] == "VERB" and tree.tense(t) for t in self.owner if t != head
            ),
            subject=subject,
            tense=tree.tense(head),
            lemma=tree.lemmas[head] if simple and subject and head not in tree.fixed else "",
            presumes=context.presumed(tree, core),
        )

    def _plain(self) -> bool:
        """Whether a clause joined to this one would stay clear of any report or condition."""
        tree, head = self.tree, self.head
        reports = [t for t in self.owner if tree.lemmas[t] in REPORTING and tree.pos[t] != "NOUN"]
        return (
            tree.quoted.isdisjoint(self.owner)
            and reports in ([], [head])
            and not (reports and tree.all(head, "ccomp", "xcomp"))
            and not any(
                tree.text[t] in (";", ":") or tree.lower[t] in CONDITIONS for t in self.owner
            )
        )

    def _flaw(self, clause: int) -> str:
        """The clause's first fault. On the way, a stray "he" or "she" is given its name."""
        tree, known, above = self.tree, list(self.tokens[clause]), self.parents[clause]
        while above is not None:
            known, above = known + self.tokens[above], self.parents[above]
        known.sort()
        for token in self.tokens[clause]:
            if token in tree.flaws:
                return tree.flaws[token]
            if token in tree.fixed or not context.dangles(tree, token, known):
                continue
            movable = tree.lower[token] in SINGULAR and token not in tree.quoted
            if not (movable and (person := antecedent(tree, token))):
                return f"has “{tree.text[token]}”, which needs its own article to be understood"
            self.people[token] = person
        return ""

    def _subject(self) -> range:
        """The subject's tokens, if the statement opens with it."""
        subject = self.tree.child(self.head, "nsubj", "nsubjpass")
        tokens = self.tree.extent(subject) if subject is not None else range(0)
        opening = [t for t in self.owner if t not in self.silent][:1]
        whole = all(self.owner.get(t) == 0 for t in tokens) and self.tree.word(tokens.stop) != ","
        return tokens if opening and opening[0] in tokens and whole else range(0)

    def _parts(self) -> tuple[list[Part], int]:
        """The wording, and how many of its parts are the subject."""
        tree, parts, subject = self.tree, [], self._subject()
        told = [token for token in self.owner if token not in self.silent]
        # The full stop comes last of all, since the statement may yet be joined to another.
        told = told[:-1] if len(told) > 1 and tree.text[told[-1]] == "." else told
        count, run, previous = 0, "", None
        for token, following in zip(told, [*told[1:], None], strict=True):
            clause = self.owner[token]
            space = " " * (
                tree.spaced(token)
                or (
                    previous != token - 1
                    and tree.text[token][:1].isalnum()
                    and tree.word(previous or 0) not in ("“", "(")
                )
            )
            if person := self.people.get(token):
                parts += [Part(clause, run)] * bool(run)
                owner = tree.deps[token] == "poss" or tree.tags[token] == "PRP$"
                function: Function = (
                    "possessor" if owner else "subject" if token == tree.subject(self.head) else ""
                )
                parts.append(Part(clause, f" {person.short}", person, function))
                run = "’s" * (tree.tags[token] == "PRP$")
            else:
                run += space + self._cased(token)
            previous = token
            ends_subject = token in subject and following not in subject
            if following is None or ends_subject or self.owner[following] != clause:
                parts += [Part(clause, run)] * bool(run)
                run, count = "", len(parts) if ends_subject else count
        return self._punctuated(parts), count

    def _punctuated(self, parts: list[Part]) -> list[Part]:
        for clause, aside in enumerate(self.asides):
            inside = [n for n, part in enumerate(parts) if self._within(part.clause, clause)]
            if aside.marks != "none" and inside:
                mark = Part(clause, "," if aside.marks == "commas" else " —")
                parts = [
                    *parts[: inside[0]],
                    mark,
                    *parts[inside[0] : inside[-1] + 1],
                    mark,
                    *parts[inside[-1] + 1 :],
                ]
        return parts

    def _within(self, inner: int | None, outer: int) -> bool:
        return inner is not None and (inner == outer or self._within(self.parents[inner], outer))

    def _cased(self, token: int) -> str:
        """The word as it would be in mid-sentence. The summary capitalises what comes first."""
        tree, text = self.tree, self.tree.text[token]
        named = tree.pos[token] == "PROPN" or tree.entity(token) not in (
            "",
            "DATE",
            "TIME",
            "CARDINAL",
            "ORDINAL",
            "PERCENT",
            "MONEY",
            "QUANTITY",
        )
        common = token == tree.tokens[0] and (not named or tree.tags[token] == "DT")
        return (
            text[0].lower() + text[1:] if common and (text[1:].islower() or text == "A") else text
        )

    def _clause(self, clause: int, parts: list[Part], flaw: str) -> Clause:
        tree = self.tree
        own = {t for t, owner in self.owner.items() if owner == clause}
        told = own - tree.dropped
        names = {
            t
            for head in told & self.people.keys()
            for t in tree.all(head, "compound")
            if tree.entity(t) == "PERSON"
        }
        triggers = [(head, span) for head, span in tree.triggers if head in told]
        bonus = self.asides[clause].bonus + max((tree.bonuses.get(t, 0) for t in told), default=0)
        bonus -= PERSONAL * any(tree.lower[t] in SPEAKERS for t in told & tree.quoted)
        return Clause(
            tokens=frozenset(told | names),
            text="".join(part.text for part in parts if part.clause == clause),
            parent=self.parents[clause],
            events=tuple(span for _, span in triggers),
            said=tuple(span for head, span in triggers if self._asserts(head)),
            concepts=tuple(m.span for head, m in tree.concepts.items() if head in told),
            bonus=bonus - UPROOTED * (not clause and self.head not in tree.roots),
            flaw=flaw,
            barred=next((tree.barred[t] for t in sorted(told) if t in tree.barred), ""),
        )

    def _asserts(self, verb: int) -> bool:
        tree = self.tree
        main = verb == self.head or tree.deps[verb] in ("ccomp", "conj", "advcl", "relcl")
        return main and bool(tree.tense(verb)) and tree.lemmas[verb] not in REPORTING

    def _main(self) -> Span | None:
        """The event of the main verb or, if that only reports, of what it reports."""
        tree, verb = self.tree, self.head
        if tree.lemmas[verb] in REPORTING:
            verb = next(iter(tree.all(verb, "ccomp")), verb)
        heads = dict(tree.triggers)
        return heads.get(verb) or next(
            (heads[t] for t in tree.all(verb, "xcomp") if t in heads), None
        )
