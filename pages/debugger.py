"""See what the extractor makes of any text, and why. Nothing here is stored."""

import streamlit as st

from esln.ui.debugger import pasted_text
from esln.ui.session import any_page
from esln.ui.workbench import load_library, workbench

with any_page():
    load_library()
    if scratch := pasted_text():
        st.fragment(workbench)(scratch, "debugger")
