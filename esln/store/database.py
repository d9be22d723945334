"""The workspace's SQLite file."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from esln.model import FORMAT_VERSION, StoreError

_SCHEMA = """
CREATE TABLE projects (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,  -- rises whenever the uncorrected network changes
    signature TEXT                        -- of the extractor whose run is in use
);
CREATE UNIQUE INDEX project_names ON projects (name) WHERE NOT removed;
CREATE TABLE articles (
    project INTEGER REFERENCES projects, id TEXT, record BLOB NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (project, id)
);
CREATE TABLE readings (
    project INTEGER REFERENCES projects, signature TEXT, article TEXT, record BLOB NOT NULL,
    PRIMARY KEY (project, signature, article)
);
CREATE TABLE runs (
    project INTEGER REFERENCES projects, signature TEXT, articles BLOB NOT NULL,
    joins BLOB NOT NULL,
    PRIMARY KEY (project, signature)
);
CREATE TABLE entries (
    project INTEGER REFERENCES projects, layer TEXT, version INTEGER, record BLOB NOT NULL,
    PRIMARY KEY (project, layer, version)
);
CREATE TABLE properties (
    project INTEGER REFERENCES projects, key TEXT, value BLOB NOT NULL,
    PRIMARY KEY (project, key)
);
CREATE TABLE places (  -- where each browser tab was, kept on this machine only
    project INTEGER REFERENCES projects, layer TEXT, tab TEXT, record BLOB NOT NULL,
    PRIMARY KEY (project, layer, tab)
)
"""


class Database:
    """One connection for all threads. Other processes may use the file at the same time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.rollbacks = 0  # What was read before a rollback may be gone, so caches watch this.
        with self._guard():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = sqlite3.connect(
                path, timeout=30, isolation_level=None, check_same_thread=False
            )
        self._check_version()
        # FULL: an edit that was acknowledged survives a power cut, not only a crash.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self.query(f"PRAGMA {pragma}")
        with self.transaction():
            if not self._check_version():
                for statement in _SCHEMA.split(";"):
                    self.query(statement)
                self.query(f"PRAGMA user_version = {FORMAT_VERSION}")

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._guard():
            return self._connection.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.query(sql, *parameters)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One opened inside another is part of the outer one."""
        with self._guard():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            written = self._connection.total_changes
            try:
                with self._connection:
                    yield
            except BaseException:
                self.rollbacks += self._connection.total_changes > written
                raise

    def _check_version(self) -> int:
        version: int = self.column("PRAGMA user_version")[0]
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.path} has format version {version}, and this ESLN Workbench reads up to "
                f"{FORMAT_VERSION}. Upgrade it to open these projects."
            )
        return version

    @contextmanager
    def _guard(self) -> Iterator[None]:
        with self.lock:
            try:
                yield
            except (sqlite3.Error, OSError) as error:
                raise StoreError(
                    f"{self.path} cannot be used: {error}. Check the disk and its permissions, "
                    "or set ESLN_WORKSPACE to another folder."
                ) from error
