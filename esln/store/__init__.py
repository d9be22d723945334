"""Projects in SQLite."""

from esln.store.archives import pack, unpack
from esln.store.layer import Layer
from esln.store.project import HIDE_PREDICTIONS, Project
from esln.store.workspace import Workspace

__all__ = [
    "HIDE_PREDICTIONS",
    "Layer",
    "Project",
    "Workspace",
    "pack",
    "unpack",
]
