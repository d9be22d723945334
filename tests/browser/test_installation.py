"""The product as it is installed and served, outside the checkout."""

import http.client
import shutil
import socket
import subprocess
import sys
import sysconfig

import psutil
import pytest

from esln.model import BUNDLE
from tests.browser.driving import Editor, Server
from tests.stories import BRIDGE


def install(source, folder):
    """An environment with this copy of esln, which borrows our other packages."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    python = folder / "bin" / "python"
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", source],
        check=True,
    )
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "esln"


def wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, BUNDLE], check=True)
    return next(tmp_path.glob("*.whl"))


def git_url(tmp_path):
    copy = shutil.copytree(
        BUNDLE, tmp_path / "copy", ignore=shutil.ignore_patterns(".git", ".venv", ".*cache")
    )
    git = ["git", "-C", copy, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]):
        subprocess.run([*git, *step], check=True)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_summarises_and_serves_the_demo(source, tmp_path, visit):
    esln = install(source(tmp_path), tmp_path / "environment")
    (tmp_path / "news.txt").write_text(BRIDGE[0].text)
    assert "Tarn Bridge" in subprocess.check_output(
        [esln, "summarize", "news.txt"], cwd=tmp_path, text=True
    )
    with Server(tmp_path, [esln, "app", "--no-browser", "--port"]) as server:
        assert any(
            str(tmp_path) in part and "_bundle" in part
            for part in psutil.Process(server.process.pid).cmdline()
        )
        page = visit(on=server)
        page.get_by_role("button", name="Open", exact=True).first.click()
        page.wait_for_url(lambda url: "project=" in url, timeout=90_000)
        page.get_by_role("link", name="Annotate").first.click()
        assert Editor(page).nodes()


def handshake(port, host):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    headers = {
        "Host": host,
        "Origin": f"http://{host}",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    }
    connection.request("GET", "/_stcore/stream", headers=headers)
    return connection.getresponse().status


@pytest.mark.parametrize("through_streamlit", [False, True])
def test_by_default_only_this_machine_is_served(through_streamlit, tmp_path):
    streamlit = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        BUNDLE / "app.py",
        "--server.headless=true",
        "--server.port",
    ]
    with Server(tmp_path, streamlit if through_streamlit else None) as server:
        listening = [
            connection.laddr.ip
            for connection in psutil.Process(server.process.pid).net_connections()
            if connection.status == psutil.CONN_LISTEN and connection.type == socket.SOCK_STREAM
        ]
        assert listening == ["127.0.0.1"]
        assert handshake(server.port, f"localhost:{server.port}") == 101
        assert handshake(server.port, f"rebound.example:{server.port}") == 403
