"""Uploading or pasting articles, with a preview before anything is stored."""

from __future__ import annotations

from collections.abc import Sequence

import pandas as pd
import streamlit as st
from msgspec.structs import replace

import esln
from esln.formats import Loaded
from esln.model import Article, reprint_remarks
from esln.ui.session import Session
from esln.ui.widgets import counted, plain

DATE_ORDERS = {"Day first (31/12)": True, "Month first (12/31)": False}


def add_articles_form(session: Session) -> None:
    st.subheader("Add articles", anchor=False)
    # A new key is the only way to empty an uploader.
    round_ = st.session_state.setdefault("upload_round", 0)
    upload, paste = st.tabs(["Upload", "Paste"])
    files = upload.file_uploader(
        "Text, Markdown, web pages, PDF, Word, tables, JSON Lines, newswire SGML or zip archives",
        accept_multiple_files=True,
        key=f"files_{round_}",
    )
    with paste.form(f"paste_{round_}", border=False):
        pasted = st.text_area("The article's text", height=160)
        st.form_submit_button("Preview")
    uploads = [(file.name, file.getvalue()) for file in files]
    uploads += [("pasted.txt", pasted.encode())] if pasted else []
    if not uploads:
        return
    articles = _preview(session, _settled(uploads), f"preview_{round_}")
    if articles and st.button(f"Add {counted(len(articles), 'article')}", type="primary"):
        session.project.add(articles)
        st.session_state["upload_round"] += 1
        st.rerun()


@st.cache_resource(max_entries=4, scope="session", show_spinner="Reading the files…")
def _read(uploads: list[tuple[str, bytes]], day_first: bool | None) -> Loaded:
    return esln.read_articles([esln.Upload(*upload) for upload in uploads], day_first)


def _settled(uploads: list[tuple[str, bytes]]) -> list[Article]:
    """The articles, once the user has answered what the files leave open."""
    loaded = _read(uploads, None)
    for problem in loaded.problems:
        st.error(plain(problem))
    for note in loaded.notes:
        st.caption(plain(note))
    if loaded.ambiguous_dates:
        st.warning(plain(loaded.ambiguous_dates[0]))
        order = st.radio("How are these dates written?", list(DATE_ORDERS), None, horizontal=True)
        if order is None:
            return []
        loaded = _read(uploads, DATE_ORDERS[order])
    topics = list(dict.fromkeys(article.topic for article in loaded.articles))
    if len(topics) < 2:
        return list(loaded.articles)
    topic = st.selectbox(f"The files hold {len(topics)} stories. Which one?", topics)
    return [article for article in loaded.articles if article.topic == topic]


def _preview(session: Session, articles: list[Article], key: str) -> list[Article]:
    if not articles:
        return []
    present = session.project.articles()
    remarks = reprint_remarks([*present, *articles])[len(present) :]
    table = article_table(articles, remarks)
    table.insert(0, "Add", [not remark.startswith("Same text") for remark in remarks])
    st.caption("Correct any title, date or source here. Double-click a text to read it.")
    edited = article_editor(table, f"{key}_{hash(tuple(articles))}")
    return [
        article
        for article, add in zip(revised(articles, edited), edited["Add"], strict=True)
        if add
    ]


def article_table(articles: Sequence[Article], remarks: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "Title": [article.title or "" for article in articles],
            "Date": pd.Series([article.date for article in articles], dtype=object),
            "Source": [article.source or "" for article in articles],
            "From": [article.name or "" for article in articles],
            "Words": [len(article.text.split()) for article in articles],
            "Text": [article.text for article in articles],
        }
    )
    if any(remarks):
        table.insert(0, "Remark", remarks)
    return table


def article_editor(table: pd.DataFrame, key: str) -> pd.DataFrame:
    return st.data_editor(
        table,
        key=key,
        hide_index=True,
        placeholder="",
        disabled=["From", "Words", "Text", "Remark"],
        column_config={
            "Date": st.column_config.DateColumn(format="YYYY-MM-DD"),
            "Title": st.column_config.TextColumn(width=280),
            **{name: st.column_config.TextColumn(width=150) for name in ("Remark", "Text")},
            **{name: st.column_config.TextColumn(width=100) for name in ("Source", "From")},
        },
    )


def revised(articles: Sequence[Article], table: pd.DataFrame) -> list[Article]:
    """The articles with the titles, dates and sources in their rows."""
    rows = table.astype(object).where(table.notna(), None).to_dict("records")
    return [
        replace(
            article,
            title=row["Title"] or None,
            date=row["Date"] and pd.Timestamp(row["Date"]).date(),
            source=row["Source"] or None,
        )
        for article, row in zip(articles, rows, strict=True)
    ]
