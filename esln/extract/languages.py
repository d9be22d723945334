"""Which language reads an article."""

from __future__ import annotations

from pathlib import Path

from esln.extract.english import English
from esln.extract.language import Language
from esln.model import Article


class Languages:
    def __init__(self, pipeline: str | None, models: Path | None) -> None:
        self._by_code: dict[str, Language] = {"en": English(pipeline, models)}

    @property
    def signature(self) -> str:
        return " ".join(language.signature for language in self._by_code.values())

    def of(self, article: Article) -> Language:
        return self._by_code["en"]

    def named(self, code: str) -> Language:
        return self._by_code[code]
