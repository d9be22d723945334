"""What the browser can ask for. A template or a key names a command; `run` carries it out."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct, structs

from esln import extract
from esln.draw import neighbours, node_id, node_span, opening
from esln.draw.graph import CELL_HEIGHT, CELL_WIDTH
from esln.model import KINDS, Kind, Network, Span, edits
from esln.ui.workbench.desk import Desk
from esln.ui.workbench.view import Drawer, Focus, Steering

EXPANSION = 5
MOST_EXPANDED = 25

AnyEdit = (
    edits.Accept
    | edits.AcceptLink
    | edits.Add
    | edits.Choose
    | edits.MarkReviewed
    | edits.Merge
    | edits.NoteLink
    | edits.Reject
    | edits.RejectLink
    | edits.Resize
    | edits.SetAttribute
    | edits.SetFields
    | edits.SetLink
    | edits.SetRole
    | edits.Split
)


class Command(Struct, frozen=True, tag_field="do", tag=True, omit_defaults=True):
    def run(self, desk: Desk) -> None:
        raise NotImplementedError


class Do(Command, frozen=True):
    """Make an edit. A `verdict` settles the thing in focus, so a review moves on."""

    edit: AnyEdit
    verdict: bool = False

    def run(self, desk: Desk) -> None:
        edit, view, before = self.edit, desk.view, desk.network
        if isinstance(edit, edits.Add) and edit.kind == "event":
            edit.changes(before)  # Refuses a span that holds no words before it is analysed.
            edit = structs.replace(edit, proposal=extract.propose_event(before, edit.span))
        desk.apply(edit)
        self._follow(desk)
        _keep_places(desk, before, edit)
        if isinstance(edit, edits.Resize):
            _steer_too(desk, (edit.kind, edit.span), (edit.kind, edit.to))
        if self.verdict and view.reviewing:
            desk.advance()
        elif self.verdict and isinstance(edit, edits.MarkReviewed):
            desk.read_on(edit.span)

    def _follow(self, desk: Desk) -> None:
        """Put the focus on what the edit leaves the user with."""
        view = desk.view
        match self.edit:
            case edits.Add(kind, span) | edits.Resize(kind, _, span):
                view.look(Focus(kind, span), jump=False)
                if kind == "event":
                    _expand(desk, [span])
            case edits.SetRole(event):
                view.look(Focus("event", event), jump=False)
            case edits.SetAttribute(concept):
                view.look(Focus("concept", concept), jump=False)
            case edits.SetLink(source, target, whole):
                view.look(Focus("link", source, target, whole), jump=False)
                _expand(desk, [source, target])
            case edits.Reject(_, span):  # Reading goes on from here, and one key brings it back.
                view.look(Focus("words", span), jump=False)
            case edits.Merge():
                view.picked = []
            case edits.RejectLink() if view.focus and view.focus.kind == "link":
                view.look(None)


class Step(Command, frozen=True):
    direction: Literal["undo", "redo"]

    def run(self, desk: Desk) -> None:
        before, layer = desk.network, desk.session.layer
        if self.direction == "undo" and (last := desk.last_steering()):
            desk.view.steerings.pop()
            desk.session.save(
                structs.replace(desk.session.settings, pinned=last.pinned, excluded=last.excluded)
            )
            return
        desk.write(layer.undo if self.direction == "undo" else layer.redo)
        _keep_places(desk, before, None)


class Restore(Command, frozen=True):
    version: int

    def run(self, desk: Desk) -> None:
        desk.write(lambda _, author: desk.session.layer.restore(self.version, author))


class Look(Command, frozen=True):
    """Put something in focus or, with `pick`, add it to the mentions picked with the focus."""

    focus: Focus | None = None
    pick: bool = False

    def run(self, desk: Desk, jump: bool = True) -> None:
        view, focus = desk.view, self.focus
        if self.pick and focus and view.focus and view.focus.kind == focus.kind in KINDS:
            others = [span for span in view.picked if span != focus.span]
            new = focus.span not in (*view.picked, view.focus.span)
            view.picked = [*others, focus.span] if new else others
            return
        # Selecting words is part of correcting the event under review.
        view.reviewing &= focus is not None and focus.kind in ("words", "concept")
        view.look(focus, jump)


class Click(Command, frozen=True):
    """A click in the text. Clicking again goes through the things that overlap there."""

    article: str
    offset: int
    pick: bool = False

    def run(self, desk: Desk) -> None:
        network, focus = desk.network, desk.view.focus
        if self.article not in network.articles:
            return
        here = [
            Focus(kind, span)
            for kind in KINDS
            for span in sorted(
                filter(self._hits, network.annotations.of(kind).within(self.article)), key=_size
            )
        ]
        parse = network.parses[self.article]
        for token in parse.tokens(Span(self.article, self.offset, self.offset + 1)):
            word = Span(self.article, parse.starts[token], parse.ends[token])
            if all(other.span != word for other in here):
                here.append(Focus("words", word))
        if self.pick and focus:
            here = [other for other in here if other.kind == focus.kind] or here
        elif focus in here:
            here = here[here.index(focus) + 1 :] or here
        if here:
            Look(here[0], self.pick).run(desk, jump=False)

    def _hits(self, span: Span) -> bool:
        return span.start <= self.offset < span.end and any(
            start <= self.offset < end for start, end in span.pieces
        )


class Select(Command, frozen=True):
    """Text selected with the mouse. With `extend` it is a further piece of the words in focus."""

    article: str
    start: int
    end: int
    extend: bool = False

    def run(self, desk: Desk) -> None:
        article, focus = desk.network.articles.get(self.article), desk.view.focus
        words = article.text[self.start : self.end] if article else ""
        if words.strip():
            start = self.start + len(words) - len(words.lstrip())
            pieces = [(start, start + len(words.strip()))]
            if (
                self.extend
                and focus
                and (focus.kind, focus.span.article) == ("words", self.article)
            ):
                pieces += focus.span.pieces
            Look(Focus("words", Span.covering(self.article, pieces))).run(desk, jump=False)


class Review(Command, frozen=True):
    """Go to the next prediction in the queue, leaving the present one for later if `skip`."""

    skip: bool = False

    def run(self, desk: Desk) -> None:
        if self.skip and desk.view.focus:
            desk.view.skipped.append(desk.view.focus)
        desk.advance(resort=not desk.view.reviewing)


class Show(Command, frozen=True):
    """Change what is on show. Naming the open drawer or an unfolded part closes it."""

    article: str | None = None
    drawer: Drawer | None = None
    unfold: str | None = None
    history: str | None = None
    least_confidence: float | None = None

    def run(self, desk: Desk) -> None:
        view = desk.view
        view.article = self.article or view.article
        if self.drawer is not None:
            view.drawer = "" if self.drawer == view.drawer else self.drawer
        if self.history is not None:
            view.history = int(self.history[:9]) if self.history.isdecimal() else 0
        if self.unfold:
            view.unfolded ^= {self.unfold}
        if self.least_confidence is not None:
            view.least_confidence = self.least_confidence


class Find(Command, frozen=True):
    name: Literal[
        "words", "participant", "role", "link_type", "article", "status", "most_confidence"
    ]
    value: str | float = ""

    def run(self, desk: Desk) -> None:
        desk.view.search = structs.replace(desk.view.search, **{self.name: self.value})


class Expand(Command, frozen=True):
    """Draw a few more events: those around a node or, without one, the next most salient."""

    focus: Focus | None = None

    def run(self, desk: Desk) -> None:
        desk.refresh()
        network, salience, view, focus = desk.network, desk.live.salience, desk.view, self.focus
        spans = [*(view.opening or ()), *view.expanded]
        shown = {network.event_of.get(span) for span in spans}
        if focus and focus.kind == "event" and desk.exists(focus):
            event = network.event_of[focus.span]
            ranked = [event, *neighbours(network, salience, event)]
        elif focus and focus.kind == "concept" and desk.exists(focus):
            events = network.events_with.get(network.concept_of[focus.span], [])
            ranked = sorted(events, key=lambda event: -salience.get(event, 0.0))
        else:
            ranked = opening(network, salience, desk.told_events, len(shown) + EXPANSION)
        _expand(desk, [event.id for event in ranked if event not in shown][:EXPANSION])
        view.fits += 1


class Redraw(Command, frozen=True):
    """Go back to the most salient part, laid out afresh."""

    def run(self, desk: Desk) -> None:
        view = desk.view
        view.opening, view.expanded, view.places = None, [], {}
        view.fits += 1


class Drag(Command, frozen=True):
    node: str
    x: float
    y: float

    def run(self, desk: Desk) -> None:
        desk.view.places[self.node] = (self.x / CELL_WIDTH, self.y / CELL_HEIGHT)


class Steer(Command, frozen=True):
    """Pin an event or a concept in the summary, exclude it, or leave it to the solver."""

    kind: Kind
    span: Span
    to: Literal["pinned", "excluded", "free"]

    def run(self, desk: Desk) -> None:
        settings = desk.session.settings
        cluster = desk.network.annotations.of(self.kind).cluster_of.get(self.span)
        same = {(self.kind, mention.span) for mention in cluster.mentions} if cluster else set()
        lists = {
            name: [pin for pin in getattr(settings, name) if pin not in same]
            + [(self.kind, self.span)] * (name == self.to)
            for name in ("pinned", "excluded")
        }
        desk.session.save(structs.replace(settings, **lists))
        state = desk.session.layer.log().states[-1]
        desk.view.steerings = [
            *desk.view.steerings[-19:],
            Steering(state, settings.pinned, settings.excluded),
        ]


def _steer_too(desk: Desk, old: tuple[Kind, Span], new: tuple[Kind, Span]) -> None:
    """A pin follows a resized mention. The old one stays, for when the resize is undone."""
    settings = desk.session.settings
    for name in ("pinned", "excluded"):
        if old in (pins := getattr(settings, name)):
            desk.session.save(structs.replace(settings, **{name: (*pins, new)}))


def _size(span: Span) -> tuple[int, Span]:
    return span.end - span.start, span


def _expand(desk: Desk, spans: list[Span]) -> None:
    desk.view.expanded = list(dict.fromkeys([*desk.view.expanded, *spans]))[-MOST_EXPANDED:]


def _keep_places(desk: Desk, before: Network, edit: edits.Edit | None) -> None:
    """A node whose cluster has a new id after an edit stays where it was, and on show."""
    view, network = desk.view, desk.network
    moved = {edit.span: edit.to} if isinstance(edit, edits.Resize) else {}
    for kind in KINDS:
        old, new = before.annotations.of(kind).cluster_of, network.annotations.of(kind).cluster_of
        for node, place in list(view.places.items()):
            if cluster := old.get(node_span(node)) if node.startswith(kind) else None:
                spans = (moved.get(m.span, m.span) for m in cluster.mentions)
                heir = next((new[span] for span in spans if span in new), None)
                if heir and heir.id != cluster.id:
                    view.places = {node_id(kind, heir.id): place} | view.places
                    if kind == "event" and cluster.id in (*(view.opening or ()), *view.expanded):
                        _expand(desk, [heir.id])
