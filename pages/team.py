"""Assign articles, measure agreement, and adjudicate a gold layer."""

import streamlit as st

from esln.ui.session import project_page
from esln.ui.team import team

with project_page() as session, st.container(key="narrow"):
    team(session)
