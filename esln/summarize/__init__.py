"""From a network to its summary: salience, reduction and realisation."""

from esln.summarize.settings import COMMON_ARGUMENT, LINK_TYPES, MAX_LENGTH, Settings
from esln.summarize.summary import Difference, Explanation, Sentence, SolverState, Summary, compare

__all__ = [
    "COMMON_ARGUMENT",
    "LINK_TYPES",
    "MAX_LENGTH",
    "Difference",
    "Explanation",
    "Sentence",
    "Settings",
    "SolverState",
    "Summary",
    "compare",
]
