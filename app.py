"""ESLN Workbench. Run it with `esln app` or `streamlit run app.py`."""

from esln.ui.navigation import navigation

navigation().run()
