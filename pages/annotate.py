"""Correct the network, with text, graph, inspector and summary in step."""

import streamlit as st

from esln.ui.session import project_page
from esln.ui.workbench import load_library, workbench

with project_page() as session:
    load_library()
    st.fragment(workbench)(session, "annotate")
