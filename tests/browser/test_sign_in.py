"""A shared server, with a mock OpenID provider. Both listen on loopback only."""

import json

import pytest
from playwright.sync_api import expect

import esln
from esln.ui.navigation import PAGES
from esln.workflows import team
from tests.browser.driving import Editor, Server
from tests.browser.provider import running_provider
from tests.stories import BRIDGE
from tests.teams import FIRST, annotate, event

LEAD = "lea@news.example"
ANNOTATORS = [f"{name}@news.example" for name in ("ana", "bo", "cy", "di")]
SECRETS = """
[auth]
redirect_uri = "{app}/oauth2callback"
cookie_secret = "long enough to pass, and for tests only"
client_id = "esln"
client_secret = "anything"
server_metadata_url = "{provider}/.well-known/openid-configuration"

[esln]
leads = ["{lead}"]
annotators = {annotators}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    app = Server(tmp_path_factory.mktemp("shared"))
    secrets = app.folder / ".streamlit" / "secrets.toml"
    secrets.parent.mkdir()
    with running_provider() as provider:

        def allow(annotators):
            values = {"app": app.url, "provider": provider, "lead": LEAD}
            secrets.write_text(SECRETS.format(annotators=json.dumps(annotators), **values))

        app.allow, app.secrets = allow, secrets
        allow(ANNOTATORS)
        with app:
            yield app


@pytest.fixture
def sign_in(visit, server):
    def as_person(email, path):
        page = visit()
        page.get_by_role("button", name="Sign in").click()
        page.get_by_label("Email").fill(email)
        page.get_by_role("button", name="Continue").click()
        page.wait_for_url(f"{server.url}/", wait_until="commit")
        page.goto(f"{server.url}/{path}")
        return page

    return as_person


def test_every_deep_link_asks_for_sign_in_even_after_a_cold_start(server, new_project, visit):
    project = new_project(BRIDGE)
    page = visit("export", project=project.name, annotator=LEAD)
    for name in reversed(PAGES):
        page.goto(f"{server.url}/{name * (name != PAGES[0])}?project={project.name}")
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
        expect(page.get_by_test_id("stMain").get_by_role("button")).to_have_count(1)
        assert "Bridge" not in page.inner_text("body")


def test_someone_who_is_not_listed_is_turned_away(new_project, sign_in):
    page = sign_in("stranger@news.example", f"tables?project={new_project(BRIDGE).name}")
    expect(page.get_by_text("not a verified address on this server's allow-list")).to_be_visible()
    expect(page.get_by_test_id("stDataFrame")).to_have_count(0)


def test_an_annotator_reaches_only_their_own_layer(server, new_project, sign_in):
    project, ana = new_project(BRIDGE), ANNOTATORS[0]
    annotate(project, LEAD, event("closed"))
    annotate(project, ana, event("hired"))
    query = f"project={project.name}&annotator={LEAD}"
    page = sign_in(ana, f"export?{query}")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert list(json.loads(download.value.path().read_text())["layers"]) == [ana]
    expect(page.get_by_text("Into the layer")).to_have_count(0)
    page.goto(f"{server.url}/team?{query}")
    expect(page.get_by_text("No article is assigned to you")).to_be_visible()
    expect(page.get_by_text("Adjudication")).to_have_count(0)
    page.goto(f"{server.url}/quality?{query}")
    page.get_by_role("combobox", name="Reviewed layer").click()
    expect(page.get_by_role("option")).to_have_text([ana])
    page.goto(f"{server.url}/?{query}")
    expect(page.get_by_test_id("stDataFrame")).to_be_visible()
    expect(page.get_by_role("button", name="Remove project")).to_have_count(0)

    page = sign_in(LEAD, f"?{query}")
    page.get_by_role("button", name="Remove project").first.click()
    expect(page.get_by_text("Removed projects")).to_be_visible()
    assert project.name not in esln.Workspace(server.workspace).names()


def test_five_people_editing_at_once_lose_nothing(new_project, sign_in):
    project, people = new_project(BRIDGE), [LEAD, *ANNOTATORS]
    path = f"annotate?project={project.name}&annotator=gold"
    editors = [Editor(sign_in(email, path)) for email in people]
    for editor in editors:
        editor.root.get_by_role("button", name="Accept all").click()
    for editor in editors:
        expect(editor.root.get_by_role("button", name="Reopen").first).to_be_visible()
    assert project.layer_names() == sorted(people)
    assert [team.reviewed_sentences(project, email)[FIRST.id] for email in people] == [5] * 5


def test_an_open_editor_stops_when_its_user_is_taken_off_the_list(server, new_project, sign_in):
    project = new_project(BRIDGE)
    editor = Editor(sign_in(ANNOTATORS[0], f"annotate?project={project.name}"))
    editor.settle()
    other = editor.page.context.new_page()
    server.allow(ANNOTATORS[1:])
    other.wait_for_timeout(1000)  # Streamlit polls the file.
    other.goto(server.url)
    expect(other.get_by_text("allow-list")).to_be_visible()
    editor.page.get_by_role("button", name="Accept all").evaluate_all("all => all[0]?.click()")
    expect(editor.page.get_by_text("allow-list")).to_be_visible()
    assert project.layer_names() == []

    server.secrets.write_text("[esln")
    other.wait_for_timeout(1000)
    other.reload()
    expect(other.get_by_text("the app needs sign-in")).to_be_visible()
    server.allow(ANNOTATORS)
