import datetime
import sqlite3

import pytest
from msgspec.structs import replace

import esln
from esln.model import FORMAT_VERSION, InputError, StoreError, edits
from esln.store import HIDE_PREDICTIONS, pack, unpack
from tests.model.sample import contents
from tests.stories import BRIDGE, span_of

HIRED = span_of(BRIDGE[0], "hired")


class Counting(esln.Extractor):
    """The real extractor, noting what it reads."""

    def __init__(self):
        super().__init__()
        self.names = []

    def read(self, articles):
        for reading in super().read(articles):
            self.names.append(reading.article.name)
            yield reading


@pytest.fixture
def project():
    project = esln.Workspace().create("Bridge'; DROP TABLE projects; --")
    esln.add_articles(project, BRIDGE)
    return project


def test_only_new_or_redated_articles_are_read(project):
    extractor = Counting()
    third = esln.Article("Drivers thanked the crew.", name="third")
    assert project.add([*BRIDGE, third, third]) == [third]
    project.update(replace(BRIDGE[0], title="Another title"))
    project.update(replace(BRIDGE[1], date=datetime.date(2031, 4, 1)))
    project.extract(extractor)
    assert extractor.names == ["second", "third"]
    assert not project.pending()
    assert project.predictions().articles[BRIDGE[0].id].title == "Another title"


def test_decided_dates_follow_the_article_unless_a_person_typed_them(project):
    layer, second = project.layer(), BRIDGE[1]
    replaced, reopened = span_of(second, "replaced"), span_of(second, "reopened")
    layer.apply(edits.MarkReviewed(layer.network().sentence(replaced)))
    layer.apply(edits.SetFields("event", reopened, date="2031-03-01"))
    assert layer.network().event_mentions[replaced].date == "2031-03-07"
    project.update(replace(second, date=datetime.date(2031, 3, 16)))
    esln.add_articles(project, [])
    mentions = layer.network().event_mentions
    assert (mentions[replaced].date, mentions[replaced].status) == ("2031-03-14", "accepted")
    assert mentions[reopened].date == "2031-03-01"


def test_a_cancelled_extraction_resumes_where_it_stopped():
    project, extractor = esln.Workspace().create("Bridge"), Counting()
    project.add(BRIDGE)

    def cancel(task, done, total):
        if done == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        project.extract(extractor, cancel)
    esln.Workspace().open("Bridge").extract(extractor)
    assert extractor.names == ["first", "second"]


def test_a_stored_network_equals_a_fresh_one(project, network_of):
    assert contents(esln.Workspace().open(project.name).predictions()) == contents(
        network_of(*BRIDGE)
    )


def test_hidden_predictions_leave_only_decisions_and_are_noted_in_reviews(project):
    layer = project.layer()
    layer.apply(edits.SetFields("event", span_of(BRIDGE[0], "closed"), note="unsure"))
    project.set(HIDE_PREDICTIONS, True)
    layer.apply(edits.Add("event", HIRED))
    layer.apply(edits.MarkReviewed(layer.network().sentence(HIRED)))
    assert list(layer.network().event_mentions) == [HIRED]
    assert not layer.log().changes()[-1].predictions_visible


def test_a_removed_project_is_restored_whole_even_if_its_name_is_taken(project):
    workspace = esln.Workspace()
    project.layer().apply(edits.Reject("event", HIRED))
    workspace.remove(project.name)
    workspace.create(project.name)
    restored = workspace.restore(project.id)
    assert restored.name == f"{project.name} (restored)"
    assert HIRED in restored.layer().network().rejected_events


def test_layers_are_exchanged_by_archive_and_never_overwritten(project):
    project.layer("Ida").apply(edits.Accept("event", HIRED))
    other = esln.Workspace.in_memory().create(project.name)
    unpack(pack(project), other)
    assert pack(other) == pack(project)
    other.layer("Ida").apply(edits.Reject("event", HIRED))
    unpack(pack(other), project)
    assert HIRED in project.layer("Ida").network().rejected_events
    project.layer("Ida").undo()
    other.layer("Ida").restore(0)
    other.layer("Bo").apply(edits.Accept("event", HIRED))
    with pytest.raises(InputError, match="“Ida” was edited both here and in the file"):
        unpack(pack(other), project)
    assert project.layer_names() == ["Ida"]


def test_an_archive_of_one_layer_holds_nothing_of_the_others(project):
    for key in ("references", "saved:Ida", "saved:Bo"):
        project.set(key, [])
    project.layer("Bo").apply(edits.Accept("event", HIRED))
    archive = pack(project, ["Ida"])
    assert (list(archive.layers), list(archive.properties)) == (
        ["Ida"],
        ["references", "saved:Ida"],
    )


def test_a_newer_or_damaged_workspace_is_refused_by_name(tmp_path):
    file = tmp_path / "workspace.sqlite"
    sqlite3.connect(file).execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}").connection.close()
    with pytest.raises(StoreError, match=f"format version {FORMAT_VERSION + 1}"):
        esln.Workspace(tmp_path)
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match=r"workspace\.sqlite cannot be used"):
        esln.Workspace(tmp_path)


def test_the_earliest_copy_is_added_but_a_stored_date_stands():
    undated = esln.Article("Drivers thanked the crew.")
    earliest, early, late = (replace(undated, date=datetime.date(2025, 3, d)) for d in (1, 4, 12))
    project = esln.Workspace().create("Copies")
    assert project.add([undated, late, early]) == [early]
    assert project.add([earliest]) == []
    project.remove(early.id)
    project.add([earliest])
    assert project.articles() == [early]
