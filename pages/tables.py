"""Filter events, concepts and links, and change many at once."""

import streamlit as st

from esln.ui.session import project_page
from esln.ui.tables import search_form, table

with project_page() as session:
    noun = st.segmented_control(
        "Table",
        ["event", "concept", "link"],
        default="event",
        required=True,
        format_func=lambda noun: f"{noun.capitalize()}s",
        label_visibility="collapsed",
    )
    table(session, noun, search_form(session.layer.network()))
