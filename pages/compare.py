"""Compare both methods with a baseline."""

from esln.ui.comparison import comparison
from esln.ui.session import project_page
from esln.ui.workbench import load_library

with project_page() as session:
    load_library()
    comparison(session)
