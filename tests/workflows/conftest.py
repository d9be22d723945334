import pytest

import esln
from tests.stories import BRIDGE


@pytest.fixture(scope="session")
def bridge_run():
    project = esln.Workspace.in_memory().create("Bridge")
    esln.add_articles(project, BRIDGE)
    return project.runs.load()


@pytest.fixture
def project(bridge_run):
    project = esln.Workspace().create("Bridge")
    project.add(BRIDGE)
    project.runs.save(bridge_run)
    return project
