"""Whatever three annotators did, a lead who always sides with one ends up with that one's layer."""

from hypothesis import given, settings
from hypothesis import strategies as st

import esln
from esln.workflows import team
from tests.stories import BRIDGE
from tests.teams import annotate, event, link, merge

EXTENTS = [("closed", "closed the"), ("found",), ("hired",), ("2:closed",), ("2:praised",)]


@st.composite
def layers(draw):
    triggers = [t for extents in EXTENTS if (t := draw(st.sampled_from([*extents, None])))]
    roles = st.sampled_from([{}, {"actor": "Engineers"}, {"receiver": "Engineers"}])
    changes = [event(trigger, draw(st.booleans()), **draw(roles)) for trigger in triggers]
    if len(triggers) > 1:
        pairs = st.lists(st.permutations(triggers), max_size=3)
        changes += [merge(one, other) for one, other, *_ in draw(pairs)]
        changes += [link(source, "cause", target) for source, target, *_ in draw(pairs)]
    return changes


def contents(network):
    events = {
        frozenset((m.span, m.negated, m.arguments) for m in event.mentions)
        for event in network.events
    }
    return events, {(each.source, each.type, each.target) for each in network.links}


@settings(max_examples=40)
@given(st.tuples(layers(), layers(), layers()), st.sampled_from("ABC"))
def test_siding_with_one_annotator_gives_their_layer(bridge_run, drawn, favourite):
    project = esln.Workspace.in_memory().create("Bridge")
    project.add(BRIDGE)
    project.runs.save(bridge_run)
    for name, changes in zip("ABC", drawn, strict=True):
        annotate(project, name, *changes, articles=BRIDGE)
        team.adjudicate(project)
    while disputes := team.adjudicate(project):
        answers = []
        while question := disputes[0].next_question(answers):
            answers += [answer for answer in question.answers if favourite in answer.annotators]
        team.settle(project, disputes[0], answers, "Lead")
    assert contents(team.decisions(project, team.GOLD)) == contents(
        team.decisions(project, favourite)
    )
    assert sum(team.reviewed_sentences(project, team.GOLD).values()) == 9
