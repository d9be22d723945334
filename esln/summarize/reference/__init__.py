"""Summaries by event reference information (Yoshioka and Haraguchi)."""

from esln.summarize.reference.selection import summarize
from esln.summarize.reference.view import GraphView, sentence_graph

__all__ = ["GraphView", "sentence_graph", "summarize"]
