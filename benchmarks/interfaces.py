"""Each task through Python and through the command line, at three sizes.

Usage: python -m benchmarks.interfaces CLUSTERS [--topic N]

A command's time includes starting Python. Python's is for the call alone, once the libraries
and the parser are loaded, on a story that no cache has seen.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from msgspec import json

import esln
from benchmarks.sizes import stories
from esln.formats import article_record
from esln.workflows.exchange import export


def seconds(task: Callable[[], object]) -> float:
    started = time.perf_counter()
    task()
    return time.perf_counter() - started


def command(folder: Path, *arguments: str) -> float:
    line = [sys.executable, "-m", "esln", *arguments]
    environment = {**os.environ, "ESLN_WORKSPACE": str(folder / "commands")}
    return seconds(
        lambda: subprocess.run(line, cwd=folder, env=environment, check=True, capture_output=True)
    )


def tasks(folder: Path) -> dict[str, tuple[Callable[[], object], str]]:
    """Each task's call and its command, in an order in which they can run."""
    file, project = folder / "story.jsonl", esln.Workspace(folder).create("story")

    def summarize(method: Callable[..., object], settings: esln.Settings) -> object:
        return method(esln.Workspace(folder).open("story").layer().network(), settings)

    usual, reference = esln.Settings(), esln.Settings(method="reference")
    stored = "summarize --project story"
    return {
        "read": (lambda: esln.read_articles([file]), "articles story.jsonl"),
        "import and extract": (
            lambda: esln.add_articles(project, esln.read_articles([file]).articles),
            "import story story.jsonl",
        ),
        "open and draft": (lambda: summarize(esln.draft, usual), f"{stored} --draft"),
        "open and solve": (lambda: summarize(esln.solve, usual), stored),
        "open, reference method": (
            lambda: summarize(esln.solve, reference),
            f"{stored} --method reference",
        ),
        **{
            f"export {name}": (
                lambda name=name: export(project, name, "me"),
                f"export story --format {name} --out out",
            )
            for name in ("json", "brat", "html")
        },
    }


def measure(articles: list[esln.Article], commands: bool) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lines = json.Encoder().encode_lines([article_record(a) for a in articles])
        (folder / "story.jsonl").write_bytes(lines)
        return {
            task: (seconds(call), command(folder, *line.split()) if commands else 0.0)
            for task, (call, line) in tasks(folder).items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clusters", type=Path)
    parser.add_argument("--topic", type=int, default=0)
    arguments = parser.parse_args()
    measure(list(esln.demos()[1].articles), commands=False)
    bare = min(seconds(lambda: subprocess.run([sys.executable, "-c", ""])) for _ in range(5))
    helped = min(command(Path.cwd(), "--help") for _ in range(5))
    print(f"esln --help: {helped:.2f} s, {helped / bare:.0f}x starting Python")
    for size, articles in stories(arguments.clusters, arguments.topic).items():
        print(f"\n{size}, {sum(len(a.text.split()) for a in articles):,} words")
        for task, (call, line) in measure(articles, commands=True).items():
            print(f"  {task:<24} Python {call:6.2f} s   command {line:6.2f} s  {line / call:5.1f}x")


if __name__ == "__main__":
    main()
