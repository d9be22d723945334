"""The rules for wording a summary in English."""

from esln.summarize.english.clauses import statements
from esln.summarize.english.connectives import structures, transition
from esln.summarize.english.wording import introduction, wordings

__all__ = ["introduction", "statements", "structures", "transition", "wordings"]
