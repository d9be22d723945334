"""Sentences with spans marked, for pages outside the editor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from importlib.resources import files

import streamlit as st
from markupsafe import Markup

from esln.model import Network, Span
from esln.ui.marking import marked, marks


def quoted(network: Network, styles: Mapping[Span, str]) -> Markup:
    """Each sentence that these spans start in, with the spans marked in their styles."""
    quotes = []
    for sentence in sorted({network.sentence(span) for span in styles}):
        article = network.articles[sentence.article]
        own = (span for span in styles if span.article == article.id)
        found = [mark for span in own for mark in marks(span, styles[span])]
        words = marked(article.text[sentence.start : sentence.end], sentence.start, found)
        quotes.append(Markup("<p>{} <small>{}</small></p>").format(words, article.label))
    return Markup().join(quotes)


def show(blocks: Iterable[Markup]) -> None:
    style = (files("esln.ui.quality") / "quotes.css").read_text("utf-8")
    st.html(f'<style>{style}</style><div class="quotes">{Markup().join(blocks)}</div>')
