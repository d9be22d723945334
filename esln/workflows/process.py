"""Settings for a process that is ours alone: the app, a command or a batch's worker."""

from __future__ import annotations

import gc
import os


def tune_process() -> None:
    # The matrices here are small, so more threads only spin, on cores that others need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Networks are many small lasting objects. Scanning them often costs a tenth of an extraction.
    gc.set_threshold(50_000, 20, 100)
