"""One story: its articles, extraction runs, layers and settings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import json
from msgspec.structs import replace

from esln.model import (
    DEFAULT_ANNOTATOR,
    Article,
    InputError,
    Network,
    Progress,
    earliest_copies,
    quiet,
)
from esln.store.database import Database
from esln.store.layer import Layer
from esln.store.runs import Reader, Runs

T = TypeVar("T")

HIDE_PREDICTIONS = "hide_predictions"


class Project:
    def __init__(self, database: Database, project_id: int, name: str) -> None:
        self.database, self.id, self.name = database, project_id, name
        self.runs = Runs(database, project_id)
        self._layers: dict[str, Layer] = {}
        self._built: tuple[object, Network, Network] | None = None

    def articles(self, removed: bool = False) -> list[Article]:
        """The articles in the order added, or else the removed ones."""
        records = self.database.column(
            "SELECT record FROM articles WHERE project = ? AND removed = ? ORDER BY rowid",
            self.id,
            removed,
        )
        return [json.decode(record, type=Article) for record in records]

    def add(self, articles: Iterable[Article]) -> list[Article]:
        """Store articles for the next `extract`, and return those that were not here already.

        A stored date is never overwritten, even a removed article's: it may be a correction.
        """
        with self.database.transaction():
            known = {article.id for article in self.articles()}
            dates = {article.id: article.date for article in self.articles(removed=True)}
            added = [
                replace(article, date=dates.get(article.id) or article.date)
                for article in earliest_copies(articles)
                if article.id not in known
            ]
            for article in added:
                self.update(article)
        return added

    def update(self, article: Article) -> None:
        """Store an article's title, date and source. A new date calls for a new `extract`."""
        with self.database.transaction():
            self.database.query(
                "INSERT INTO articles (project, id, record) VALUES (?, ?, ?) "
                "ON CONFLICT DO UPDATE SET record = excluded.record, removed = 0",
                self.id,
                article.id,
                json.encode(article),
            )
            self.runs.touch()

    def remove(self, article_id: str) -> None:
        """Set an article aside. Adding it again brings back every decision made on it."""
        with self.database.transaction():
            if not self.database.query(
                "UPDATE articles SET removed = 1 WHERE project = ? AND id = ? RETURNING id",
                self.id,
                article_id,
            ):
                raise InputError(f"“{self.name}” has no article with the id {article_id}.")
            self.runs.touch()

    def extract(self, extractor: Reader, progress: Progress = quiet) -> None:
        """Read what this extractor has not read yet, and use its run from now on.

        Each article is saved as it is read, so work that is cut short resumes where it stopped.
        """
        self.runs.complete(self.articles(), extractor, progress)

    def pending(self) -> list[Article]:
        """The articles that the run in use lacks, or read under another date."""
        return self.runs.pending(self.articles())

    def predictions(self) -> Network:
        """The network of the run in use, with nobody's corrections."""
        return self._networks()[0]

    def layer(self, name: str = DEFAULT_ANNOTATOR) -> Layer:
        """An annotator's own layer, which starts empty."""
        with self.database.lock:
            if name not in self._layers:
                self._layers[name] = Layer(self.database, self.id, name, self._starting_point)
            return self._layers[name]

    def layer_names(self) -> list[str]:
        return self.database.column(
            "SELECT DISTINCT layer FROM entries WHERE project = ? ORDER BY layer", self.id
        )

    def get(self, key: str, kind: type[T], default: T) -> T:
        values = self.database.column(
            "SELECT value FROM properties WHERE project = ? AND key = ?", self.id, key
        )
        return json.decode(values[0], type=kind) if values else default

    def set(self, key: str, value: object) -> None:
        self.database.query(
            "INSERT OR REPLACE INTO properties VALUES (?, ?, ?)", self.id, key, json.encode(value)
        )

    def properties(self) -> dict[str, Any]:
        rows = self.database.query(
            "SELECT key, value FROM properties WHERE project = ? ORDER BY key", self.id
        )
        return {key: json.decode(value) for key, value in rows}

    def _starting_point(self) -> Network:
        predicted, blank = self._networks()
        return blank if self.get(HIDE_PREDICTIONS, bool, False) else predicted

    def _networks(self) -> tuple[Network, Network]:
        with self.database.lock:
            revision = self.runs.revision(), self.database.rollbacks
            if self._built is None or self._built[0] != revision:
                network = self.runs.network(self.articles())
                self._built = revision, network, network.blank()
            return self._built[1:]
