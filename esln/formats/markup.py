"""HTML that a feed or a content system left in a table's cell."""

from __future__ import annotations

import html
import re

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
    from lxml import etree

    parser = etree.HTMLParser(target=_Words(), huge_tree=True)
    # Where tags mark the paragraphs, a line end is only a space.
    parser.feed(" ".join(cell.split()) if re.search(r"(?i)<p[\s>]", cell) else cell)
    return str(parser.close())


class _Words:
    """Gathers what shows, as the parser meets it."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._hidden = 0

    def start(self, tag: str, attributes: object) -> None:
        self._hidden += bool(re.fullmatch(_UNSEEN, tag))
        self._part_at(tag)

    def end(self, tag: str) -> None:
        self._hidden -= bool(re.fullmatch(_UNSEEN, tag))
        if tag != "br":
            self._part_at(tag)

    def data(self, text: str) -> None:
        if not self._hidden:
            self._pieces.append(text)

    def close(self) -> str:
        return "".join(self._pieces).strip()

    def _part_at(self, tag: str) -> None:
        if re.fullmatch(_BLOCKS, tag):
            self._pieces.append("\n" if tag == "br" else "\n\n")
