import hashlib
import io
import json
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from esln.extract import installed_pipelines
from esln.extract.pipelines import fetch_pipeline, load_pipeline
from esln.model import ModelError

NAME = "spacy-model-en_core_web_md"
PACKAGE = f"{NAME}-3.8.0-0.tar.bz2"


@pytest.fixture
def channel(tmp_path):
    """A conda channel on loopback with a stand-in for the parser: its address and its folder."""
    folder = tmp_path / "channel" / "noarch"
    folder.mkdir(parents=True)
    with tarfile.open(folder / PACKAGE, "w:bz2") as package:
        member = tarfile.TarInfo("site-packages/model/config.cfg")
        member.size = 5
        package.addfile(member, io.BytesIO(b"[nlp]"))
    record = {"name": NAME, "version": "3.8.0", "build": "0", "build_number": 0, "depends": []}
    record["sha256"] = hashlib.sha256((folder / PACKAGE).read_bytes()).hexdigest()
    index = {"info": {"subdir": "noarch"}, "packages": {PACKAGE: record}}
    (folder / "repodata.json").write_text(json.dumps(index))
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield f"http://127.0.0.1:{server.server_port}", folder
        server.shutdown()


def test_the_parser_arrives_with_progress_and_is_then_offline(channel, tmp_path):
    address, folder = channel
    steps = []
    fetched = fetch_pipeline(tmp_path / "cache", address, lambda *step: steps.append(step))
    assert (fetched / "config.cfg").read_text() == "[nlp]"
    assert steps[-1][1] == steps[-1][2]
    (folder / PACKAGE).unlink()
    assert fetch_pipeline(tmp_path / "cache", address) == fetched


def test_racing_downloads_leave_one_copy(channel, tmp_path):
    with ThreadPoolExecutor(3) as pool:
        fetched = set(pool.map(fetch_pipeline, [tmp_path / "cache"] * 3, [channel[0]] * 3))
    assert fetched == set((tmp_path / "cache").iterdir())
    assert len(fetched) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda package: package.unlink(),
        lambda package: package.write_bytes(package.read_bytes()[:60]),
        lambda package: package.write_bytes(package.read_bytes() + b"tampered"),
        lambda package: package.with_name("repodata.json").unlink(),
    ],
)
def test_a_failed_download_says_what_to_do_and_leaves_nothing(channel, tmp_path, damage):
    address, folder = channel
    damage(folder / PACKAGE)
    with pytest.raises(ModelError, match="Check the connection and try again"):
        fetch_pipeline(tmp_path / "cache", address)
    assert list((tmp_path / "cache").iterdir()) == []


def test_the_default_pipeline_is_always_offered():
    assert installed_pipelines()[0] == "en_core_web_md"


def test_a_pipeline_without_a_parser_is_refused(tmp_path):
    import spacy

    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(ModelError, match="no dependency parser"):
        load_pipeline(str(tmp_path))
