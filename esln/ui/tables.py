"""Events, concepts and links as tables that can be filtered and edited in bulk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from esln.model import (
    EslnError,
    EventMention,
    Kind,
    Link,
    LinkType,
    Modality,
    Network,
    Role,
    Status,
    edits,
)
from esln.model.search import Found, Search
from esln.ui.navigation import page
from esln.ui.session import Session
from esln.ui.widgets import counted, plain
from esln.ui.workbench import look_at

EDITABLE = {"negated", "modality", "date", "name", "type", "note"}
MOST_ROWS = 5000


def search_form(network: Network) -> Search:
    words, participant, role, link_type, article, status, confidence = st.columns(
        [3, 3, 2, 2, 3, 2, 3]
    )
    labels = {id_: f"{n}. {a.label}" for n, (id_, a) in enumerate(network.articles.items(), 1)}
    return Search(
        words.text_input("Words"),
        participant.text_input("Participant"),
        role.selectbox("Role", list(Role), None, placeholder="Any") or "",
        link_type.selectbox("Link type", list(LinkType), None, placeholder="Any") or "",
        article.selectbox("Article", list(labels), None, labels.__getitem__, placeholder="Any")
        or "",
        status.selectbox("Status", list(Status), None, placeholder="Any") or "",
        *confidence.slider("Confidence", 0.0, 1.0, (0.0, 1.0), 0.05),
    )


def table(session: Session, noun: str, search: Search) -> None:
    """Changed cells are saved at once. Buttons act on the ticked rows, or else on all."""
    layer = session.layer
    network, version = layer.network(), layer.log().version
    found: Sequence[Found] = getattr(search, f"{noun}s")(network)
    if refusal := st.session_state.pop("table_refusal", None):
        st.error(plain(refusal))
    if len(found) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} of {len(found):,}. Filter to reach the rest.")
    items, buttons = found[:MOST_ROWS], st.container(horizontal=True)
    if not items:
        st.info(f"No {noun} matches.")
    key = f"table_{noun}_{version}_{hash(search)}_{st.session_state.get('table_round')}"

    def save_cells() -> None:
        rows = st.session_state[key]["edited_rows"].items()
        changes = [_set(items[row], cells) for row, cells in rows if EDITABLE & cells.keys()]
        _apply(session, [edit for row in changes for edit in row], version)

    rows = pd.DataFrame([{"pick": False, **_row(network, item)} for item in items])
    if items:
        rows = st.data_editor(
            rows,
            key=key,
            on_change=save_cells,
            hide_index=True,
            height=560,
            disabled=[name for name in rows.columns if name not in (*EDITABLE, "pick")],
            column_config=_columns(noun, items),
        )
    ticked = [item for item, pick in zip(items, rows.get("pick", ()), strict=True) if pick]
    with buttons:
        _bulk_buttons(session, noun, ticked, items, version)


def _bulk_buttons(
    session: Session, noun: str, ticked: list[Found], shown: Sequence[Found], version: int
) -> None:
    live = [item for item in ticked or shown if item.status is not Status.REJECTED]
    scope = counted(len(live), noun) if ticked else f"all {len(live):,}"
    for label, accept in (("Accept", True), ("Delete", False)):
        verdicts = [_verdict(item, accept) for item in live]
        st.button(
            f"{label} {scope}",
            disabled=not live,
            on_click=_apply,
            args=(session, verdicts, version),
        )
    if spans := tuple(item.span for item in ticked if not isinstance(item, Link)):
        merge = [edits.Merge(_kind(ticked[0]), spans)]
        st.button("Merge", disabled=len(spans) < 2, on_click=_apply, args=(session, merge, version))
    if st.button("Open in the editor", disabled=len(ticked) != 1, help="Tick one row."):
        look_at(session, ticked[0])
        st.switch_page(page("annotate"))
    log = session.layer.log()
    for label, step, possible in (
        ("Undo", session.layer.undo, log.done),
        ("Redo", session.layer.redo, log.undone),
    ):
        st.button(label, disabled=not possible, on_click=_attempt, args=(step, version))


def _row(network: Network, item: Found) -> dict[str, Any]:
    own: dict[str, Any]
    if isinstance(item, Link):
        source, target = (
            network.label(network.event_mentions[end]) for end in (item.source, item.target)
        )
        own = {"source": source, "type": str(item.type), "target": target, "basis": str(item.basis)}
    elif isinstance(item, EventMention):
        filled = {role.value: "; ".join(map(network.wording, item.filling(role))) for role in Role}
        own = {"actor": filled.pop("actor"), "trigger": network.text(item.span), **filled}
        own = own | {
            "negated": item.negated,
            "modality": str(item.modality),
            "date": item.date or "",
        }
    else:
        concept = network.concept_of.get(item.span)
        own = {"words": network.text(item.span), "name": item.name, "type": item.type}
        own["concept"] = network.name(concept) if concept else ""
    span = item.source if isinstance(item, Link) else item.span
    return own | {
        "status": str(item.status),
        "confidence": round(item.confidence, 2),
        "note": item.note,
        "sentence": network.text(network.sentence(span)),
        "article": network.articles[span.article].label,
    }


def _columns(noun: str, items: Sequence[Found]) -> dict[str, Any]:
    choice = st.column_config.SelectboxColumn
    columns = {
        "pick": st.column_config.CheckboxColumn("✓", width=40),
        "modality": choice(options=list(map(str, Modality)), required=True),
        **{name: st.column_config.TextColumn(width=140) for name in map(str, Role)},
    }
    if noun == "link":
        types = dict.fromkeys(map(str, (*LinkType, *(item.type for item in items))))
        columns["type"] = choice(options=list(types), required=True)
    return columns


def _kind(item: Found) -> Kind:
    return "event" if isinstance(item, EventMention) else "concept"


def _set(item: Found, cells: dict[str, Any]) -> list[edits.Edit]:
    fields: dict[str, Any] = {
        name: "" if value is None else value for name, value in cells.items() if name in EDITABLE
    }
    if not isinstance(item, Link):
        if "date" in fields:
            fields["date"] = fields["date"].strip() or None
        return [edits.SetFields(_kind(item), item.span, **fields)]
    return [
        (edits.SetLink if name == "type" else edits.NoteLink)(
            item.source, item.target, **{name: value}
        )
        for name, value in fields.items()
    ]


def _verdict(item: Found, accept: bool) -> edits.Edit:
    if isinstance(item, Link):
        return (edits.AcceptLink if accept else edits.RejectLink)(item.source, item.target)
    return (edits.Accept if accept else edits.Reject)(_kind(item), item.span)


def _apply(session: Session, changes: Sequence[edits.Edit], seen: int) -> None:
    if changes:
        _attempt(session.layer.apply, edits.Batch(tuple(changes)), seen)


def _attempt(step: Any, *arguments: object) -> None:
    try:
        step(*arguments)
    except EslnError as error:
        st.session_state["table_refusal"] = str(error)
        # A new key clears the cells that were refused.
        st.session_state["table_round"] = st.session_state.get("table_round", 0) + 1
