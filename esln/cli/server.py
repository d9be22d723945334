"""`esln app`."""

import os
import sys
from typing import Annotated

from typer import Option

from esln.model import BUNDLE


def app(
    port: Annotated[
        int | None, Option(min=1, max=65535, help="By default, 8501 or the next free one.")
    ] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    browser: Annotated[bool, Option(help="Open the app in a browser.")] = True,
) -> None:
    """Start the app."""
    from esln.ui.access import server_flags

    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(BUNDLE / "app.py"),
        *server_flags(host),
    ]
    if port:
        command.append(f"--server.port={port}")
    if not browser:
        command.append("--server.headless=true")
    os.execv(sys.executable, command)
