import pytest

from esln.evaluate.extraction import Mistake, score_extraction
from esln.model import InputError

TEXT = "aa bb cc dd ee ff gg"


def word(name, cluster=None, **roles):
    start = TEXT.index(name * 2)
    arguments = [{"role": role, **word(filler)} for role, filler in roles.items()]
    return {
        "id": name,
        "start": start,
        "end": start + 2,
        "cluster": cluster,
        "arguments": arguments,
    }


def link(source, kind, target):
    return {"source": source, "target": target, "type": kind}


def record(layers=(), **parts):
    empty = {"events": [], "entities": [], "links": [], "other_links": [], "partial": []}
    return {"id": "d", "text": TEXT, "topic": None, "layers": layers, **empty, **parts}


def test_triggers_are_judged_only_in_annotated_text():
    gold = record(["triggers"], events=[word("a"), word("b")], annotated=[[0, 8]])
    ours = record(events=[word("a"), word("c"), word("g")])
    score = score_extraction([gold], [ours]).layers["triggers"]
    assert (score.right, score.predicted, score.gold, score.f1) == (1, 2, 2, 0.5)
    assert score.errors == [Mistake("spurious", "d", 6, 8), Mistake("missed", "d", 3, 5)]


def test_a_partial_layer_gives_recall_alone():
    gold = record(["triggers"], partial=["triggers"], events=[word("a"), word("b")])
    assert score_extraction([gold], [record(events=[word("a")])]).figures() == {
        "trigger_recall": 0.5
    }


def test_a_whole_event_needs_every_argument():
    layers = ["triggers", "arguments"]
    gold = record(layers, events=[word("a", actor="b"), word("c", actor="d", time="e")])
    ours = record(events=[word("a", actor="b"), word("c", actor="d", location="e")])
    scores = score_extraction([gold], [ours])
    assert scores.layers["arguments"].f1 == pytest.approx(2 / 3)
    assert scores.layers["events"].f1 == 0.5
    assert {role: score.f1 for role, score in scores.roles.items()} == {
        "actor": 1,
        "location": 0,
        "time": 0,
    }
    assert scores.roles["time"].errors == [Mistake("missed", "d", 12, 14, "time", (6, 8))]


def test_links_need_type_and_direction_and_unlabelled_pairs_are_not_judged():
    events = [word(name) for name in "abcde"]
    gold = record(
        ["links"],
        events=events,
        link_types=["cause", "overlap"],
        links=[link("a", "cause", "b"), link("b", "overlap", "c")],
        other_links=[link("c", None, "d")],
    )
    found = [
        link("b", "cause", "a"),
        link("c", "overlap", "b"),
        link("c", "cause", "d"),
        link("a", "cause", "e"),
    ]
    scores = score_extraction([gold], [record(events=events, links=found)])
    assert (scores.layers["links"].precision, scores.layers["links"].recall) == (1 / 3, 1 / 2)
    assert scores.confusion == {
        ("cause", "cause reversed"): 1,
        ("none", "cause"): 1,
        ("overlap", "overlap"): 1,
    }
    assert scores.links_per_gold_link == 2


def test_coreference_is_the_mean_of_three_measures():
    gold = record(["entity_coref"], entities=[word(name, "x") for name in "abc"])
    ours = record(entities=[word("a", 1), word("b", 1), word("c", 2)])
    scores = score_extraction([gold], [ours])
    muc, b_cubed, ceaf = 2 / 3, 8 / 13, 4 / 5
    assert scores.layers["entity_coref"].f1 == pytest.approx((muc + b_cubed + ceaf) / 3)
    assert scores.layers["entity_coref"].errors == [Mistake("missed", "d", 6, 8, "", (0, 2), "d")]
    assert scores.concept_recall.recall == 1


@pytest.mark.parametrize(
    ("ours", "message"),
    [(record(text="other"), "text differs"), ({"id": "d", "text": TEXT}, "not in the format")],
)
def test_unusable_predictions_are_named(ours, message):
    with pytest.raises(InputError, match=message):
        score_extraction([record(["triggers"])], [ours])
