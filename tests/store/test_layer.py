import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esln import Workspace
from esln.model import EditError, LinkType, Reading, Run, Span, StoreError, edits
from tests.model.sample import ANN, BOB, CY, FELL, HIT, ONE, SLAPPED, STRUCK, TWO, build, contents

WORDS = [Span(a.id, *m.span()) for a in (ONE, TWO) for m in re.finditer(r"\w+", a.text)]
spans = st.sampled_from([HIT, FELL, STRUCK, SLAPPED, ANN, BOB, CY] * 3 + WORDS)
kinds = st.sampled_from(["event", "event", "concept"])
single = st.one_of(
    *(
        st.builds(edit, kinds, spans)
        for edit in (edits.Add, edits.Accept, edits.Split, edits.Choose)
    ),
    st.builds(edits.Reject, kinds, spans, st.booleans()),
    st.builds(edits.Resize, kinds, spans, spans),
    st.builds(edits.Merge, kinds, st.tuples(spans, spans)),
    st.builds(edits.SetRole, spans, st.sampled_from(["actor", "time"]), st.none() | spans),
    st.builds(edits.SetFields, st.just("event"), spans, negated=st.booleans()),
    st.builds(edits.SetAttribute, spans, spans),
    st.builds(edits.SetLink, spans, spans, st.booleans(), type=st.sampled_from(LinkType)),
    st.builds(edits.RejectLink, spans, spans, st.booleans()),
    st.builds(edits.MarkReviewed, spans | st.just(Span(ONE.id, 0, len(ONE.text))), st.booleans()),
)
steps = (
    single
    | st.builds(edits.Batch, st.tuples(single, single))
    | st.sampled_from(["undo", "redo", "restore"])
)


def sample_project(workspace):
    network, project = build(), workspace.create("Sample")
    annotations = network.annotations
    pairs = {pair for pairs in annotations.events.pairs.values() for pair in pairs}
    items = (
        *network.event_mentions.values(),
        *network.concept_mentions.values(),
        *network.links,
        *pairs,
    )
    project.add([ONE, TWO])
    project.runs.save(
        Run("sample", tuple(Reading(a, network.parses[a.id]) for a in (ONE, TWO)), items)
    )
    return project


@settings(max_examples=150)
@given(st.lists(steps, min_size=15, max_size=50))
def test_any_edits_replay_to_the_same_network_and_undo_to_the_start(steps):
    project = sample_project(Workspace.in_memory())
    layer = project.layer()
    for step in steps:
        with suppress(EditError):
            if step == "restore":
                layer.restore(layer.log().version // 2)
            elif isinstance(step, str):
                getattr(layer, step)()
            else:
                layer.apply(step)
                if isinstance(step, edits.Split):
                    cluster_of = layer.network().annotations.of(step.kind).cluster_of
                    assert len(cluster_of[step.span].mentions) == 1
                if isinstance(step, edits.Merge):
                    cluster_of = layer.network().annotations.of(step.kind).cluster_of
                    assert len({cluster_of[span] for span in step.spans}) == 1
    reached, depth = contents(layer.network()), len(layer.log().done)
    assert contents(project.predictions().revised(layer.log().changes())) == reached
    for _ in range(depth):
        layer.undo()
    assert contents(layer.network()) == contents(build())
    for _ in range(depth):
        layer.redo()
    assert contents(layer.network()) == reached


def test_a_long_history_is_undone_through_its_milestones():
    project = sample_project(Workspace())
    span = min(project.layer().network().event_mentions)
    for number in range(1, 331):
        project.layer().apply(edits.SetFields("event", span, note=str(number)))
    for layer, top in ((project.layer(), 330), (Workspace().open(project.name).layer(), 300)):
        for number in range(top, top - (30 if top == 330 else 150), -1):
            assert layer.network().event_mentions[span].note == str(number)
            layer.undo()


def test_undo_and_history_survive_a_restart():
    layer = sample_project(Workspace()).layer()
    layer.apply(edits.Merge("event", (HIT, FELL)), author="Ida")
    layer.apply(edits.Reject("event", HIT, whole=True))
    reopened = Workspace().open("Sample").layer()
    assert not reopened.network().events
    reopened.undo()
    assert len(layer.network().events) == 1
    assert [(entry.author, entry.description) for entry in layer.log().entries] == [
        ("Ida", "Merged “hit” with “fell”"),
        ("me", "Deleted the event “hit”"),
        ("me", "Undid: Deleted the event “hit”"),
    ]


def test_a_stale_edit_is_applied_unless_it_would_overwrite():
    layer = sample_project(Workspace()).layer()
    layer.apply(edits.SetRole(HIT, "actor", CY))
    layer.apply(edits.SetLink(HIT, FELL, type="before"))
    layer.apply(edits.SetFields("event", HIT, negated=True), seen=0)
    assert layer.network().label(layer.network().event_mentions[HIT]) == "Cy not hit Bob"
    for edit in (
        edits.SetRole(HIT, "actor", BOB),
        edits.Reject("event", HIT),
        edits.RejectLink(HIT, FELL),
    ):
        with pytest.raises(EditError, match="changed elsewhere"):
            layer.apply(edit, seen=0)
    with pytest.raises(EditError, match="Another edit came in"):
        layer.undo(seen=2)
    assert layer.log().version == 3


def test_writers_on_separate_connections_lose_nothing():
    sample_project(Workspace())

    def write(name):
        layer = Workspace().open("Sample").layer()
        for count in range(10):
            layer.apply(edits.SetFields("event", HIT, note=f"{name} {count}"))

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(write, "abcde"))
    assert len({change.note for change in Workspace().open("Sample").layer().log().changes()}) == 50


def test_a_failed_transaction_leaves_no_trace_in_memory():
    project = sample_project(Workspace())
    with pytest.raises(StoreError, match="cannot be used"), project.database.transaction():
        project.layer().apply(edits.Reject("event", HIT))
        assert HIT not in project.layer().network().event_mentions
        raise sqlite3.OperationalError("database or disk is full")
    assert HIT in project.layer().network().event_mentions
    assert project.layer().apply(edits.Accept("event", HIT)) == 1


def test_decisions_return_with_a_removed_article():
    project = sample_project(Workspace())
    layer = project.layer()
    layer.apply(edits.SetRole(HIT, "actor", CY))
    layer.apply(edits.Reject("event", SLAPPED))
    before = contents(layer.network())
    project.remove(TWO.id)
    network = layer.network()
    assert [network.label(event.representative) for event in network.events] == ["hit Bob", "fell"]
    project.add([TWO])
    assert contents(layer.network()) == before
    project.remove(TWO.id)
    layer.apply(edits.SetFields("event", HIT, negated=True))
    project.add([TWO])
    assert layer.network().label(layer.network().event_mentions[HIT]) == "Cy not hit Bob"


def test_a_removed_project_takes_no_edits():
    workspace = Workspace()
    layer = sample_project(workspace).layer()
    workspace.remove("Sample")
    with pytest.raises(EditError, match="removed or reset"):
        layer.apply(edits.Accept("event", HIT))
