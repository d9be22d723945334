"""Which articles are the same report printed twice."""

from __future__ import annotations

from collections.abc import Iterable

from esln.model.articles import Article


def reprint_groups(articles: Iterable[Article]) -> dict[str, str]:
    """Map each article's id to the id of the first article with the same words."""
    first: dict[str, str] = {}
    return {
        article.id: first.setdefault(" ".join(article.text.split()), article.id)
        for article in articles
    }
