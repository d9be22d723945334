"""Where the lines above a report end, and what they say. A line in doubt stays in the text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice, pairwise, takewhile

from esln.formats.bylines import Details, details_in, has_dateline, is_name, is_outlet
from esln.formats.drafts import Draft
from esln.formats.wrapping import LIST_ITEM, margin_of, runs_on

LONGEST_TITLE = 200
HEAD_BLOCKS = 20
TIMELINE_LINES = 100
MOST_PASSED_OVER = 2
"""Sentences that may stand above a byline, such as a standfirst and a caption."""

_BODY_MARK = "Body"
_TRAILER = re.compile(r"(?i)load-date: .{6,30}|end of document")
_LEADS_ON = re.compile(r"\b(?:on|by|until|since|from|to|of|for|is|was|dated|before|after|and)$")


@dataclass(eq=False)
class _Block:
    """A line with details, or else a paragraph. `end` is the number of lines up to its end."""

    text: str
    end: int
    details: Details | None

    @property
    def date(self) -> str | None:
        return self.details.date if self.details else None

    @property
    def is_prose(self) -> bool:
        return self.details is None and not _is_title(self.text)


def take_head(lines: list[str], draft: Draft, titled: bool) -> list[str]:
    """Fill the draft from the lines above the body, and return the lines that are left."""
    blocks = list(islice(_blocks(lines), HEAD_BLOCKS))
    title = _title(blocks, draft.title, titled)
    head, kept = _head(blocks, title, draft.title is not None, lines)
    if title and title in head:
        draft.title = title.text
    said = [block.details for block in head if block.details]
    outlets = [b.text for b in head if b not in (title, *kept) and not b.details]
    sources = [*(d.source for d in said if d.source), *filter(is_outlet, outlets)]
    # Of equals, one below the title wins: above it may be the day that a page was copied.
    dates = [
        (block.details.standing, title is not None and block.end < title.end, block.date)
        for block in head
        if block.details and block.date
    ]
    draft.fill(
        {
            "title": next((details.title for details in said if details.title), None),
            "source": min(sources, key=lambda source: "://" in source, default=None),
            "date": min(dates, key=lambda date: date[:2])[2] if dates else None,
        }
    )
    body = lines[head[-1].end :] if head else lines
    return [line for block in kept for line in (block.text, "")] + body


def without_export_trailer(lines: list[str]) -> list[str]:
    """The lines, less the indexing that a news database puts after a report."""
    body = list(dropwhile(lambda line: not line or _TRAILER.fullmatch(line), reversed(lines)))[::-1]
    if not body or not any(lines[len(body) :]):
        return lines
    filled = [(number, line) for number, line in enumerate(body) if line]
    indexes = [
        number
        for (number, line), (_, below) in pairwise(filled)
        if line == "Classification" and below.startswith("Language:")
    ]
    return body[: indexes[-1]] if indexes else body


def _blocks(lines: list[str]) -> Iterator[_Block]:
    """The opening blocks, as far as a head could reach. The last in the text is never one."""
    last = max((number for number, line in enumerate(lines) if line), default=0)
    start = sentences = 0
    while sentences <= MOST_PASSED_OVER:
        start = next((n for n in range(start, last) if lines[n]), last)
        if start >= last:
            return
        details = _details_at(lines, start)
        end = start + (1 if details else _block_length(lines[start:]))
        if end > last:
            return
        yield (block := _Block(" ".join(lines[start:end]), end, details))
        start, sentences = end, sentences + block.is_prose


def _details_at(lines: list[str], number: int) -> Details | None:
    """None, too, if the line below carries on its sentence."""
    below = "".join(lines[number + 1 : number + 2])
    continued = re.match(r"[a-z]+\b", below) and not details_in(below)
    return None if continued else details_in(lines[number])


def _block_length(lines: list[str]) -> int:
    """How many lines the first paragraph takes, or enough to show that it is no title."""
    margin = margin_of(lines)
    for length, (above, line) in enumerate(pairwise(lines[:LONGEST_TITLE]), 1):
        if not line or not runs_on(above, line, margin, True) or _details_at(lines, length):
            return length
    return len(lines)


def _title(blocks: list[_Block], given: str | None, titled: bool) -> _Block | None:
    plain = [block for block in blocks if not block.details]
    if given is not None:
        return next((block for block in plain if block.text == given), None)
    if not (titled and plain) or plain[0].is_prose:
        return None
    first, *others = plain
    if any(block.details and block.details.title for block in blocks if block.end < first.end):
        return None
    # An outlet or a section may stand above the headline.
    words = first.text.split()
    banner = len(words) == 1 or (is_outlet(first.text) and (len(words) == 2 or words[0] == "The"))
    if banner and is_name(first.text) and others and _is_subtitle(others[0].text):
        dated_below = any(b.date for b in blocks if b.end > others[0].end)
        if dated_below and len(others[0].text.split()) > 3 and not is_outlet(others[0].text):
            return others[0]
    return first


def _head(
    blocks: list[_Block], title: _Block | None, has_title: bool, lines: list[str]
) -> tuple[list[_Block], list[_Block]]:
    """The blocks above the body, and those among them that stay in the text.

    Names and a subtitle are known to be in the head only by a date line below them.
    """
    if exported := _exported_head(blocks):
        return exported, []
    reach = 0
    kept: list[_Block] = []
    below_title = blocks[blocks.index(title) + 1 :] if title else blocks
    dated = next((block for block in below_title if block.date), None)
    if dated and dated.details:
        unknown = [b for b in blocks if b.end < dated.end and not b.details and b is not title]
        subtitle = below_title[0] if (title or has_title) else None
        doubtful = [
            block
            for block in unknown
            if not (_is_credit(block) or (block is subtitle and _is_subtitle(block.text)))
        ]
        if dated.details.announced:
            sure = len(doubtful) <= MOST_PASSED_OVER
        else:
            sure = not unknown or not (doubtful or _has_date_lines(lines[dated.end :]))
        if sure:
            reach, kept = blocks.index(dated) + 1, doubtful
    plain = takewhile(lambda b: b.details or (title and b.text == title.text), blocks[reach:])
    return [*blocks[:reach], *plain], kept


def _exported_head(blocks: list[_Block]) -> list[_Block]:
    """A news database ends its head with a mark, and labels any sentence in it."""
    for number, block in enumerate(blocks):
        if block.text == _BODY_MARK and any(above.date for above in blocks[:number]):
            return blocks[: number + 1]
        if block.is_prose and not re.match(r"(?i)(?:highlight|byline):|copyright ", block.text):
            break
    return []


def _has_date_lines(lines: list[str]) -> bool:
    """As a timeline or a diary has, in which the first date is only that of the first entry."""
    body = dropwhile(lambda line: not line or details_in(line), lines[:TIMELINE_LINES])
    return any(found.date and not found.announced for found in map(details_in, body) if found)


def _is_credit(block: _Block) -> bool:
    return not block.is_prose and (is_name(block.text) or is_outlet(block.text))


def _is_subtitle(text: str) -> bool:
    return _is_title(text) and not LIST_ITEM.match(text) and not _LEADS_ON.search(text)


def _is_title(block: str) -> bool:
    sentence = re.search(r"""(?<!U\.[SKN])[.。]["'”’)]*$|[:,;]$|[!?]["'”’)]+$""", block[-8:])
    longest = LONGEST_TITLE // 2 if block.endswith(("?", "!")) else LONGEST_TITLE
    return len(block) <= longest and not sentence and not has_dateline(block)
