"""`esln articles` and `esln extract`."""

import esln
from esln.cli.options import Annotator, DayFirst, Models, Paths, Pipeline, ProjectName
from esln.cli.output import Failures, emit
from esln.model import DEFAULT_ANNOTATOR


def articles(paths: Paths = None, project: ProjectName = None, day_first: DayFirst = None) -> None:
    """Print the articles as read, a JSON line each."""
    from esln.cli import inputs
    from esln.formats import article_record

    stored = inputs.named_project(paths, project)
    with Failures() as failures:
        for article in stored.articles() if stored else inputs.read(paths, day_first, failures):
            emit(article_record(article))


def extract(
    paths: Paths = None,
    project: ProjectName = None,
    annotator: Annotator = DEFAULT_ANNOTATOR,
    model: Pipeline = None,
    models: Models = None,
    day_first: DayFirst = None,
) -> None:
    """Print events, entities and links, a JSON line per article."""
    from esln.cli import inputs

    choice = inputs.chosen(model, models)
    if stored := inputs.named_project(paths, project):
        for record in esln.to_records(inputs.corrected(stored, annotator, choice)):
            emit(record)
        return
    with Failures() as failures:
        stories = list(inputs.stories(inputs.read(paths, day_first, failures)).values())
        for network, story in zip(inputs.networks(stories, choice), stories, strict=True):
            for record in esln.to_records(network, story):
                emit(record)
