import io
import zipfile

import pytest

from esln.formats import Upload, read_articles
from esln.model import Network, Parse, Reading


@pytest.fixture(scope="session")
def load():
    def load(name, data, **options):
        data = data.encode() if isinstance(data, str) else data
        return read_articles([Upload(name, data)], **options)

    return load


@pytest.fixture(scope="session")
def article(load):
    """The one article in a file that has no faults."""

    def article(name, data):
        loaded = load(name, data)
        assert not loaded.problems
        (found,) = loaded.articles
        return found

    return article


@pytest.fixture(scope="session")
def problem(load):
    """The one message, naming the file, for a file that gives no articles."""

    def problem(name, data):
        loaded = load(name, data)
        assert not loaded.articles
        (message,) = loaded.problems
        assert message.startswith(name.removesuffix(".gz"))
        return message

    return problem


@pytest.fixture(scope="session")
def zipped():
    def zipped(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return buffer.getvalue()

    return zipped


@pytest.fixture(scope="session")
def annotated():
    """A network of just these articles and changes, with no parser."""

    def annotated(articles, changes):
        return Network.build(Reading(a, Parse("en")) for a in articles).revised(changes)

    return annotated
