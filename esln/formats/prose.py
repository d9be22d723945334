"""Plain text: paragraphs put back together, and the title, date and source above them."""

from __future__ import annotations

import re
from itertools import dropwhile, pairwise

from esln.formats.dates import WORDED, readings
from esln.formats.drafts import Contents, Draft, check_length, parts_named, visible
from esln.formats.sources import Upload

WIDEST_WRAP = 135
LONGEST_TITLE = 200
HEAD_LINES = 8

_ENDS_SENTENCE = re.compile(r"""[.!?…:。！？]["'”’»)\]」』]*$""")
_LIST_ITEM = re.compile(r"[-*•] |\d\d?[.)] ")
_UNSPACED = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]")
_FIELD = re.compile(r"([^:：]{2,20})[:：]\s*(.+)")
_BYLINE = re.compile(r"(By|BY|(Author|Byline|Reporter)s?:)( ([A-Z][^ ]*|and|for|in|of|&)){2,12}")
_DATE = rf"(?:\d{{1,4}}[-/.年]\d\d?[-/.月]\d{{1,4}}日?|{WORDED})"
_DATE_LINE = re.compile(
    rf"(?i)(?:(?:first )?(?:published|posted|updated)(?: on)?:? )?(?:[^\W\d]{{3,10}}\.?,? )?"
    rf"({_DATE})(?:(?:,? (?:at )?|T)\d\d?[:.]\d\d.{{0,16}})?"
)
_DATELINE = re.compile(rf"[A-Z]{{3}}[^\n\d]{{0,40}}, ({_DATE}) ?(?:\(([^()]{{2,30}})\) ?)?[-–—_]")
_AGENCY = re.compile(r"(?:[A-Z]{3}[^\n()]{0,50})?\(([A-Z][\w .-]{1,24})\) ?[-–—_]")


def read_text(file: Upload) -> Contents:
    return Contents([draft_of(file.text(), file.name)])


def draft_of(text: str, where: str, title: str | None = None, titled: bool = True) -> Draft:
    """The article in this text. If `titled`, and given no title, its first line may be one."""
    check_length(where, len(text))
    draft = Draft("", title)
    draft.text = "\n\n".join(paragraphs(_take_head(tidy(text), draft, titled)))
    if dateline := _DATELINE.match(draft.text):
        draft.date = draft.date or dateline[1]
    if agency := _AGENCY.match(draft.text):
        draft.source = draft.source or agency[1]
    return draft


def has_dateline(paragraph: str) -> bool:
    return bool(_DATELINE.match(paragraph) or _AGENCY.match(paragraph))


def ends_sentence(line: str) -> bool:
    return bool(_ENDS_SENTENCE.search(line[-8:]))


def tidy(text: str) -> list[str]:
    """The text's lines, with single spaces and no invisible characters."""
    return [" ".join(line.split()) for line in visible(text).splitlines()]


def paragraphs(lines: list[str]) -> list[str]:
    """Join the lines that were broken only because they reached the margin."""
    margin = _margin(lines)
    spaced = margin is not None and "" in "\n".join(lines).strip().split("\n")
    found: list[list[str]] = []
    for above, line in pairwise(["", *lines]):
        if line and above and _runs_on(above, line, margin, spaced):
            hyphenated = re.fullmatch(r"\w-", above[-2:]) and not line.startswith(("and ", "or "))
            closed = hyphenated or _UNSPACED.match(above[-1])
            found[-1] += [line] if closed else [" ", line]
        elif line:
            found.append([line])
    return ["".join(pieces) for pieces in found]


def _margin(lines: list[str]) -> int | None:
    """The width at which the lines were wrapped, if they were."""
    followed = [(line, below) for line, below in pairwise(lines) if line and below]
    broken = [(line, below) for line, below in followed if not ends_sentence(line)]
    mid_sentence = any(below[0].islower() for _, below in broken)
    if not mid_sentence and len(broken) < max(2, len(followed) / 2):
        return None
    width = sorted(len(line) for line, _ in broken)[len(broken) * 3 // 4]
    too_long = sum(len(line) > 1.5 * width for line in lines)
    return width if 15 <= width <= WIDEST_WRAP and too_long * 10 <= len(broken) else None


def _runs_on(above: str, line: str, margin: int | None, spaced: bool) -> bool:
    """`spaced` says that blank lines part the paragraphs, so a full stop need not."""
    ended = ends_sentence(above)
    if line[0].islower() and not ended:
        return True
    if margin is None or (_LIST_ITEM.match(line) and (ended or _LIST_ITEM.match(above))):
        return False
    reach = len(above) + 1 + len(line.split(" ", 1)[0])
    return reach > (0.92 if ended and not spaced else 0.7) * margin


def _take_head(lines: list[str], draft: Draft, titled: bool) -> list[str]:
    """Fill the draft from the lines above the body, and return the lines that are left."""
    for _ in range(HEAD_LINES):
        lines = list(dropwhile(lambda line: not line, lines))
        if not any(lines[1:]):
            break
        if _take_field(lines[0], draft):
            taken = 1
        else:
            taken = _block_length(lines)
            block = " ".join(lines[:taken])
            wanted = titled and draft.title is None and _is_title(block)
            if not (any(lines[taken:]) and (wanted or block == draft.title)):
                break
            draft.title = block
        lines = lines[taken:]
    return lines


def _block_length(lines: list[str]) -> int:
    """How many lines the first paragraph takes, or enough to show that it is no title."""
    margin = _margin(lines)
    for length, (above, line) in enumerate(pairwise(lines[:LONGEST_TITLE]), 1):
        if not line or _take_field(line, Draft("")) or not _runs_on(above, line, margin, True):
            return length
    return len(lines)


def _take_field(line: str, draft: Draft) -> bool:
    """Whether the line is a byline, a date or a labelled part, which then goes in the draft."""
    if len(line) > LONGEST_TITLE:
        return False
    if _BYLINE.fullmatch(line):
        return not ends_sentence(line)
    if (dated := _DATE_LINE.fullmatch(line)) and readings(dated[1]):
        draft.date = draft.date or dated[1]
        return True
    field = _FIELD.fullmatch(line)
    parts = parts_named([field[1]]).keys() & {"title", "date", "source"} if field else set()
    if field is None or not parts or (parts == {"date"} and not readings(field[2])):
        return False
    if parts == {"source"} and (draft.source or len(field[2].split()) > 6):
        return draft.source is not None and "://" in field[2]
    draft.fill(dict.fromkeys(parts, field[2]))
    return True


def _is_title(block: str) -> bool:
    sentence = re.search(r"""(?<!U\.[SKN])[.。]["'”’)]*$|[:,;]$|[!?]["'”’)]+$""", block[-8:])
    longest = LONGEST_TITLE // 2 if block.endswith(("?", "!")) else LONGEST_TITLE
    return len(block) <= longest and not sentence and not has_dateline(block)
