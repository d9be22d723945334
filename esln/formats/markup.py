"""HTML that a feed or a content system left in a table's cell."""

from __future__ import annotations

import html
import re
from html.parser import HTMLParser

_BLOCKS = "p|div|br|hr|li|ul|ol|h[1-6]|blockquote|section|article|table|tr|td|th"
_UNSEEN = "script|style|title|figure|figcaption"
_INLINE = "a|b|i|u|em|strong|span|font|img|sub|sup"
# Only tags that HTML has, so that “<ann@example.org>” and “a <b and c> d” stay as they are.
_TAG = re.compile(rf"(?i)</?(?:{_BLOCKS}|{_UNSEEN}|{_INLINE})(?:\s+[\w:-]+=[^<>]*|\s*/?)>")
_ENTITY = re.compile(r"&#?\w{1,8};")


def without_markup(cell: str) -> str:
    """The words that a browser would show, with a blank line between paragraphs."""
    if not _TAG.search(cell):
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    reader = _Reader()
    # Where tags mark the paragraphs, a line end is only a space.
    reader.feed(" ".join(cell.split()) if re.search(r"(?i)<p[\s>]", cell) else cell)
    reader.close()
    return "".join(reader.pieces).strip()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden_by: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if re.fullmatch(_UNSEEN, tag):
            self._hidden_by = self._hidden_by or tag
        elif re.fullmatch(_BLOCKS, tag):
            self.pieces.append("\n" if tag == "br" else "\n\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        elif tag != "br" and re.fullmatch(_BLOCKS, tag):
            self.pieces.append("\n\n")

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self.pieces.append(data)
