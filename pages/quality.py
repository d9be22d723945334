"""Score the extractor against reviewed text, and teach it."""

from esln.ui.quality import quality
from esln.ui.session import project_page

with project_page() as session:
    quality(session)
