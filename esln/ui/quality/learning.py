"""Retraining on reviewed text, and choosing whether to use the result."""

from __future__ import annotations

import pandas as pd
import streamlit as st

import esln
from esln.ui.quality.extraction import TITLES
from esln.ui.widgets import counted, plain, progress_bar, showing_errors
from esln.workflows.learning import Trial, adopt, adopted, go_back, learn, trials


def learning(project: esln.Project, layer: str) -> None:
    st.write(
        "Retrain the extractor on this layer's reviewed text. A quarter of the articles are kept "
        "out to test on, and nothing changes until you adopt the result."
    )
    if st.button("Learn from corrections", type="primary"):
        with showing_errors(), progress_bar() as progress:
            learn(project, layer, progress)
    if not (made := trials(project)):
        return
    trial, in_use = made[-1], adopted(project)
    _result(trial)
    if in_use:
        st.success(f"{'This' if in_use == trial else 'An earlier'} learned model is in use.")
    with st.container(horizontal=True):
        adopting = st.button("Adopt this model", disabled=in_use == trial)
        leaving = st.button("Go back", disabled=not in_use, help="To the model before learning.")
    st.caption("Either extracts the articles again. Every decision that a person made is kept.")
    if adopting or leaving:
        with progress_bar() as progress:
            if adopting:
                adopt(project, trial, progress)
            else:
                go_back(project, progress)
        st.rerun()


def _result(trial: Trial) -> None:
    st.markdown(
        f"Learned from {counted(len(trial.trained_on), 'article')} in the layer "
        f"“{plain(trial.annotator)}”. F1 on the {counted(len(trial.held_out), 'article')} kept out:"
    )
    rows = {
        TITLES[name]: {"Before": f"{before:.2f}", "After": f"{after:.2f}"}
        | {"Gain": f"{after - before:+.2f}"}
        for name, (before, after) in trial.scores.items()
        if name in TITLES
    }
    st.dataframe(pd.DataFrame(rows).T, width=560)
