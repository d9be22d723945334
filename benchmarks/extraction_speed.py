"""Extraction against a bare spaCy parse, and how it grows with ten times the articles.

Usage: python -m benchmarks.extraction_speed CLUSTERS [--topic N]

Times are CPU seconds of one process, with the pipeline and models already loaded.
"""

from __future__ import annotations

import argparse
import resource
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.sizes import stories
from esln.extract import Extractor, suggest_merges
from esln.extract.pipelines import DEFAULT_PIPELINE, load_pipeline

TURNS = 7


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clusters", type=Path)
    parser.add_argument("--topic", type=int, default=12)
    arguments = parser.parse_args()
    demo, small, large = stories(arguments.clusters, arguments.topic).values()
    extractor, nlp = Extractor(), load_pipeline(DEFAULT_PIPELINE).nlp
    extractor.extract(demo)

    every_tenth = large[::10]
    tenth = seconds(lambda: extractor.extract(every_tenth))
    whole = seconds(lambda: extractor.extract(large))
    words = [sum(len(a.text.split()) for a in some) for some in (every_tenth, large)]
    print(f"{len(large)} articles: {whole:.1f} s, {whole / tenth:.1f} times every tenth of them")
    print(f"  for {words[1] / words[0]:.1f} times the words")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")

    # In turns, since a shared machine's pace drifts.
    tasks = (lambda: list(nlp.pipe(a.text for a in small)), lambda: extractor.extract(small))
    turns = [[seconds(task) for task in tasks] for _ in range(TURNS)]
    bare, ours = map(median, zip(*turns, strict=True))
    ratios = [extraction / parse for parse, extraction in turns]
    print(f"{len(small)} articles: {ours:.2f} s, {median(ratios):.2f} times the bare parse")
    print(f"  from {min(ratios):.2f} to {max(ratios):.2f} in {TURNS} turns")
    readings = list(extractor.read(small))
    print(f"connecting them again: {seconds(lambda: extractor.connect(readings)) / bare:.2f} times")

    network = extractor.extract(small)
    spans = sorted(network.event_mentions)[:100]
    first = seconds(lambda: suggest_merges(network, "event", spans[0]))
    later = seconds(lambda: [suggest_merges(network, "event", span) for span in spans]) / len(spans)
    print(f"suggesting merges: {1000 * first:.0f} ms at first, then {1000 * later:.1f} ms")


if __name__ == "__main__":
    main()
