"""All that is particular to English."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from esln.extract.document import Document
from esln.extract.english import layout
from esln.extract.english.argument_patterns import ARGUMENT_PATTERNS
from esln.extract.english.factuality import factualities
from esln.extract.english.link_patterns import BACKWARD, FORWARD
from esln.extract.english.phrases import concept_mention, find_phrases
from esln.extract.english.syntax import GRAMMAR, antecedent
from esln.extract.english.times import find_times
from esln.extract.language import Explanation
from esln.extract.parsing import parse_blocks
from esln.extract.patterns import Matcher
from esln.extract.pipelines import DEFAULT_PIPELINE, load_pipeline, pipeline_signature
from esln.model import (
    Argument,
    Article,
    Basis,
    Change,
    ConceptMention,
    Coreference,
    EventMention,
    Evidence,
    Link,
    Parse,
    Progress,
    Span,
)

_ARGUMENTS = Matcher(ARGUMENT_PATTERNS, GRAMMAR)
_LINKS = Matcher((*FORWARD, *BACKWARD), GRAMMAR)


class English:
    code = "en"

    def __init__(self, pipeline: str | None, models: Path | None) -> None:
        self._pipeline = pipeline or DEFAULT_PIPELINE

    @property
    def signature(self) -> str:
        return f"{pipeline_signature(self._pipeline)} rules"

    def parse(self, article: Article, progress: Progress) -> Parse:
        pipeline = load_pipeline(self._pipeline, progress)
        blocks, skipped = layout.lay_out(article.text)
        parse = parse_blocks(pipeline, self.code, article.text, blocks, skipped, layout.fold)
        return replace(parse, times=find_times(Document(article, parse)))

    def annotate(self, document: Document) -> Sequence[Change]:
        phrases = find_phrases(document)
        items: list[Change] = [concept_mention(document, p, phrases) for p in phrases.in_order()]
        triggers = [t for t in range(len(document)) if self.explain(document, t).is_trigger]
        spans = {token: document.span(token) for token in triggers}
        for token, facts in zip(triggers, factualities(document, triggers), strict=True):
            arguments, date = [], None
            for pattern, other in _ARGUMENTS.matches(document, token):
                other = antecedent(document, other)
                phrase = phrases.at(other)
                span = (
                    phrase.span
                    if phrase
                    else document.span(*document.trimmed(*document.extents[other]))
                )
                if pattern.label != "modifier" or pattern.name == "prepositional phrase":
                    arguments.append(
                        Argument(
                            str(pattern.label),
                            span,
                            phrase and phrase.span,
                            spans.get(other),
                            evidence=Evidence(pattern.name),
                        )
                    )
                if pattern.label == "time" and other in document.time_at:
                    date = date or document.time_at[other].value
            speaker = None if facts.speaker is None else phrases.at(facts.speaker)
            items.append(
                EventMention(
                    span=spans[token],
                    arguments=tuple(arguments),
                    negated=facts.negated,
                    modality=facts.modality,
                    speaker=speaker and speaker.span,
                    date=date,
                )
            )
            for pattern, other in _LINKS.matches(document, token):
                if other in spans:
                    source, target = (token, other) if pattern in FORWARD else (other, token)
                    items.append(
                        Link(
                            source=spans[source],
                            target=spans[target],
                            type=str(pattern.label),
                            basis=Basis.STATED,
                            evidence=Evidence(pattern.name),
                        )
                    )
        return items

    def connect(self, story: Sequence[tuple[Document, Sequence[Change]]]) -> Sequence[Change]:
        first: dict[object, Span] = {}
        pairs = []
        for document, items in story:
            names = {}
            for item in items:
                key: object = None
                if isinstance(item, ConceptMention) and item.form != "pronoun":
                    key = names[item.span] = (
                        item.name or document.article.text[item.span.start : item.span.end]
                    ).lower()
                elif isinstance(item, EventMention):
                    roles = [
                        (a.role, names[a.concept])
                        for a in item.arguments
                        if a.concept in names and a.role in ("actor", "receiver")
                    ]
                    lemma = document.lemmas[document.tokens(item.span.start, item.span.end)[0]]
                    key = (
                        (lemma, item.negated, item.modality, item.date, *sorted(roles))
                        if len(roles) > 1
                        else None
                    )
                else:
                    continue
                if key and first.setdefault(key, item.span) != item.span:
                    pairs.append(
                        Coreference(
                            kind="concept" if isinstance(key, str) else "event",
                            mention=item.span,
                            other=first[key],
                            evidence=Evidence("same words"),
                        )
                    )
        return pairs

    def explain(self, document: Document, token: int) -> Explanation:
        is_verb = document.pos[token] == "VERB" and document.dependencies[token] not in (
            "amod",
            "aux",
            "prep",
        )
        return Explanation(
            document.span(token), is_verb, "It is a verb." if is_verb else "It is not a verb."
        )
