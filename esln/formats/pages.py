"""Saved web pages: the report, without the page around it."""

from __future__ import annotations

import email
import email.policy
import re
import warnings

from esln.formats.dates import readings
from esln.formats.drafts import Contents
from esln.formats.prose import draft_of, ends_sentence, has_dateline, tidy
from esln.formats.sources import MB, Upload
from esln.model import InputError

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # Its downloader, which we never use, misses a proxy library.
    import trafilatura

MAX_PAGE_BYTES = 20 * MB
MAX_TAGS = 100_000
LONGEST_LABEL = 120
LATEST_DATELINE = 3

_CREDIT = re.compile(
    r"(?i)contributed (reporting|to this (report|story|article))|all rights reserved|^©"
    r"|^\(?((additional )?reporting|writing|editing) by |^copyright (©|\(c\)|\d{4})"
)


def read_page(file: Upload) -> Contents:
    page = file.text()
    if len(file.data) > MAX_PAGE_BYTES or page.count("<") > MAX_TAGS:
        raise InputError(
            f"{file.name} is over the limit for a web page, {MAX_PAGE_BYTES // MB} MB or "
            f"{MAX_TAGS:,} tags. Save the article alone."
        )
    found = trafilatura.bare_extraction(
        page if re.search(r"(?i)<html", page) else f"<html><body>{page}</body></html>",
        favor_precision=True,
        include_comments=False,
        deduplicate=False,
        with_metadata=True,
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if found is None or isinstance(found, dict) or not found.text:
        raise InputError(
            f"{file.name} has no article text; a script may load it. Copy the text and paste it."
        )
    # A row of a table of figures starts with a bar.
    blocks = [line for line in tidy(found.text) if line and not line.startswith("|")]
    draft = draft_of("\n\n".join(blocks), file.name, found.title)
    draft.text = "\n\n".join(_body(draft.text.split("\n\n")))
    date = found.date and _as_spelled(found.date, page)
    return Contents([draft.fill({"date": date, "source": found.sitename})])


def read_web_archive(file: Upload) -> Contents:
    """A page saved as a single file (MHTML)."""
    message = email.message_from_bytes(file.data, policy=email.policy.default)
    page = message.get_body(("html",))
    data = page.get_payload(decode=True) if page else None
    if not isinstance(data, bytes):
        raise InputError(f"{file.name} holds no web page. Save the page again as HTML.")
    return read_page(Upload(file.name, data))


def _body(blocks: list[str]) -> list[str]:
    """From the dateline, or the first sentence, to the last sentence that is not a credit."""
    prose = [
        number
        for number, block in enumerate(blocks)
        if (ends_sentence(block) or len(block) > LONGEST_LABEL)
        and not block.endswith((" ...", " …"))
        and not (len(block) < 3 * LONGEST_LABEL and _CREDIT.search(block))
    ]
    if not prose:
        return blocks
    start = next((n for n in prose[:LATEST_DATELINE] if has_dateline(blocks[n])), prose[0])
    return blocks[start : prose[-1] + 1]


def _as_spelled(date: str, page: str) -> str:
    """The page's own spelling of its date, if the library had to guess the day from the month."""
    if date not in page:
        for spelling in re.findall(r"\b\d\d?[-/.]\d\d?[-/.]\d{4}\b", page):
            if date in map(str, readings(spelling).values()):
                return str(spelling)
    return date
