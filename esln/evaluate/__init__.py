"""Scores for extraction and summaries, agreement between annotators, and consistency checks."""
