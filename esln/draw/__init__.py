"""A readable part of a network as a pyvis graph: what to show, where, and in which colours."""

from esln.draw.excerpt import linked, neighbours, opening
from esln.draw.graph import FILLS, LINK_COLOURS, OPTIONS, Drawing, library, node_id, node_span
from esln.draw.layout import Point

__all__ = [
    "FILLS",
    "LINK_COLOURS",
    "OPTIONS",
    "Drawing",
    "Point",
    "library",
    "linked",
    "neighbours",
    "node_id",
    "node_span",
    "opening",
]
