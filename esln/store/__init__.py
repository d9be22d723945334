"""Projects in SQLite."""

from esln.store.archives import pack, unpack
from esln.store.layer import Layer
from esln.store.project import DEFAULT_ANNOTATOR, HIDE_PREDICTIONS, Project
from esln.store.workspace import Workspace

__all__ = [
    "DEFAULT_ANNOTATOR",
    "HIDE_PREDICTIONS",
    "Layer",
    "Project",
    "Workspace",
    "pack",
    "unpack",
]
