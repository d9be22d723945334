import pytest

from esln.model import SettingError, Span
from esln.summarize import Sentence, Settings, SolverState, Summary, compare


def test_settings_survive_json_and_key_a_cache():
    settings = Settings(query="tolls", pinned=[("event", Span("a", 1, 4))], link_types=["cause"])
    assert {Settings.from_json(settings.to_json()): 1}[settings] == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"length": 0}, "length in words to a whole number from 1 to 2,000, not 0"),
        ({"length": 400, "unit": "events"}, "length in events .* to 300"),
        ({"coherence": "tight"}, "connected, threads, off, not “tight”"),
        ({"alpha": float("nan")}, "alpha between 0 and 1"),
        ({"query": "x" * 3000}, "3,000 characters"),
    ],
)
def test_a_setting_out_of_range_is_named(fields, message):
    with pytest.raises(SettingError, match=message):
        Settings(**fields)


@pytest.mark.parametrize("text", ["{", '{"lenght": 5}', '{"length": "long"}'])
def test_unreadable_settings_are_a_setting_error(text):
    with pytest.raises(SettingError, match="cannot be read"):
        Settings.from_json(text)


def test_compare_tells_rewording_from_replacement_and_ignores_moves():
    a, b, c, d = (Sentence(t, (Span("x", n, n + 1),)) for n, t in enumerate("ABCD"))
    new_b = Sentence("B2", b.sources)
    old, new = (Summary(s, SolverState("draft", "")) for s in ((a, b, c), (d, new_b, a)))
    change = compare(old, new)
    assert (change.added, change.removed, change.reworded) == ((d,), (c,), ((b, new_b),))
    assert not compare(old, old)
