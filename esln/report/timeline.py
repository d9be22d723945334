"""The main events by date, with who reported each first and where the reports disagree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from esln.model import Event, EventMention, LinkType, Modality, Network, Role

ENTRIES = 12
LONGEST_LABEL = 90


@dataclass(frozen=True)
class Entry:
    """`mentions` has one for each article that tells of the event, the first report first.

    Unless it is `dated` by some article's words, `date` is that of its first report. `figures`
    has the differing values, in order of report, for each thing counted.
    """

    event: Event
    label: str
    date: str | None
    dated: bool
    reports: int
    mentions: tuple[EventMention, ...]
    figures: Mapping[str, tuple[str, ...]]


def timeline(
    network: Network,
    salience: Mapping[Event, float],
    told: Collection[Event] = (),
    count: int = ENTRIES,
) -> list[Entry]:
    """The events most reported and most salient, in order of date. No two share a sentence."""

    def worth(event: Event) -> float:
        dated = any(mention.date for mention in event.mentions)
        weight = salience.get(event, 0.0) + 0.1
        return weight * network.reports(event) * (1 + dated) * (1 + (event in told))

    entries: dict[str, Entry] = {}
    sentences = set()
    for event in sorted(network.events, key=worth, reverse=True):
        if len(entries) == count:
            break
        sentence = network.sentence(event.representative.span)
        repeats = sentence in sentences and network.reports(event) == 1
        if not repeats and _stands_alone(network, event.representative):
            entry = _entry(network, event)
            entries.setdefault(entry.label.lower(), entry)
            sentences.add(sentence)
    place = {article: n for n, article in enumerate(network.articles)}
    return sorted(
        entries.values(),
        key=lambda e: (e.date or "9", place[e.mentions[0].span.article], e.mentions[0].span.start),
    )


def headline(network: Network, mention: EventMention) -> str:
    """The event in its sentence's own words, from its subject to its object where that is short."""
    span, parse = mention.span, network.parses[mention.span.article]
    sentence, head = network.sentence(span), parse.head(span)
    parts = [a for a in mention.arguments if a.role != Role.TIME and sentence.contains(a.span)]
    main = [a.span for a in parts if a.role in (Role.ACTOR, Role.RECEIVER)]
    named = all(
        concept.form != "pronoun"
        for argument in parts
        if argument.concept and (concept := network.concept_mentions.get(argument.concept))
    )
    if head is not None and named and not mention.original and parse.language == "en":
        start, end = min(s.start for s in (span, *main)), max(s.end for s in (span, *main))
        # "was taken" says little without "to hospital".
        beyond = sorted(a.span.end for a in parts if a.span.start >= end)[: end == span.end]
        particles = [parse.ends[c] for c in parse.children[head] if parse.dependencies[c] == "prt"]
        text = network.articles[span.article].text
        words = " ".join(text[start : max(end, *beyond, *particles, end)].split())
        if start < span.start and len(words) <= LONGEST_LABEL:
            return words[0].upper() + words[1:]
    label = network.label(mention)
    return label[:1].upper() + label[1:]


def _stands_alone(network: Network, mention: EventMention) -> bool:
    """It is a verb with a participant, and does more than report another event."""
    parse = network.parses[mention.span.article]
    head = parse.head(mention.span)
    verb = head is None or parse.pos[head] in ("VERB", "X") or bool(mention.original)
    filled = [a for a in mention.arguments if a.role in (Role.ACTOR, Role.RECEIVER)]
    reports = any(
        link.type == LinkType.ATTRIBUTION and link.source == mention.span
        for link in network.links_at.get(network.event_of[mention.span], ())
    )
    return verb and bool(filled) and all(a.concept for a in filled) and not reports


def _entry(network: Network, event: Event) -> Entry:
    place = {article: n for n, article in enumerate(network.articles)}
    ordered = sorted(event.mentions, key=lambda m: (place[m.span.article], not m.figures, m.span))
    by_article: dict[str, EventMention] = {}
    for mention in ordered:
        by_article.setdefault(mention.span.article, mention)
    dates = Counter(mention.date for mention in ordered if mention.date)
    best = event.representative
    published = network.articles[ordered[0].span.article].date
    date = (
        best.date
        if best.original and best.date
        else max(dates, key=dates.__getitem__, default=None)
    )
    figures = {
        unit: tuple(
            dict.fromkeys(
                network.text(figure.span)
                for figure in sorted(given, key=lambda figure: place[figure.span.article])
            )
        )
        for unit, given in network.disagreements(event).items()
    }
    if figures and not best.original:
        # The label gives the latest figure, as the summary does.
        counted = (m for m in reversed(ordered) if m.figures and _stands_alone(network, m))
        best = next(counted, best)
    hedge = "" if best.modality is Modality.ASSERTED else f" ({best.modality})"
    return Entry(
        event,
        headline(network, best) + hedge,
        date or (published and published.isoformat()),
        date is not None,
        network.reports(event),
        tuple(by_article.values()),
        figures,
    )
