"""Tune the summary and see it regenerate."""

import streamlit as st

from esln.ui.controls import summary_controls
from esln.ui.saved import summary_buttons
from esln.ui.session import Session, project_page
from esln.ui.widgets import showing_errors
from esln.ui.workbench import load_library, workbench


@st.fragment
def tuning(session: Session) -> None:
    controls, result = st.columns([1, 4.6])
    with controls.container(key="controls"), showing_errors():
        summary_controls(session)
        summary_buttons(session)
    with result:
        # A fragment of its own, so that waiting for the solver does not close a dialog.
        st.fragment(workbench)(session, "summary")


with project_page() as session:
    load_library()
    tuning(session)
