"""Read the story: a cited summary beside a timeline."""

from esln.ui.session import project_page
from esln.ui.story import story

with project_page() as session:
    story(session)
