"""Which predictions a person should look at first."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from esln.model import Coreference, Event, EventMention, Link, Network, Span, Status

Prediction = EventMention | Link | Coreference

DOUBT_FLOOR = 0.1
"""Even a sure prediction deserves a look if the summary rests on it."""


def review_queue(
    network: Network, salience: Mapping[Event, float], told: Collection[Span]
) -> list[Prediction]:
    """Undecided events, links and event merges, by their doubt times their stake in the summary.

    `told` holds the event mentions that the summary tells.
    """
    top = max(salience.values(), default=0.0) or 1.0
    stake = {event: max(value, 0.0) / top for event, value in salience.items()}
    for event in {network.event_of[span] for span in told}:
        stake[event] = stake.get(event, 0.0) + 1

    def urgency(entry: tuple[Prediction, Span, Span]) -> tuple[float, Span, Span]:
        item, first, second = entry
        ends = sum(stake.get(network.event_of[end], 0.0) + (end in told) for end in (first, second))
        return -(1 - item.confidence + DOUBT_FLOOR) * (ends + 0.01), first, second

    return [item for item, _, _ in sorted(_undecided(network), key=urgency)]


def _undecided(network: Network) -> Iterator[tuple[Prediction, Span, Span]]:
    events = network.annotations.events
    for span, mention in events.mentions.items():
        if mention.status is Status.PREDICTED:
            yield mention, span, span
        for pair in events.pairs.get(span, ()):
            if (
                pair.mention == span
                and pair.status is Status.PREDICTED
                and events.cluster_of.get(pair.other) is events.cluster_of[span]
                and pair.other not in events.must_linked(span)
            ):
                yield pair, span, pair.other
    for link in network.links:
        if link.status is Status.PREDICTED:
            yield link, link.source, link.target
