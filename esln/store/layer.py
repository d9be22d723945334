"""One annotator's log over a project's extraction, and the network that results."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import json

from esln.model import IMPORTED, Change, EditError, Entry, Log, Network, Status
from esln.model.edits import Edit, check_stale
from esln.model.revision import made_whole
from esln.store.database import Database

KEPT_NETWORKS = 12
STRIDE = 100  # Edits between the older networks kept, as milestones.


class Layer:
    """Each method that writes takes the version that its author has `seen`, by default the
    latest, and returns the new version. It is on disk by then.
    """

    def __init__(
        self, database: Database, project_id: int, name: str, start: Callable[[], Network]
    ) -> None:
        self.name = name
        self._database, self._project, self._start = database, project_id, start
        self._log, self._rollbacks = Log(), database.rollbacks
        self._origin: Network | None = None
        self._networks: dict[int, Network] = {}
        self._milestones: dict[int, Network] = {}

    def log(self) -> Log:
        """The log, with whatever other processes have added."""
        with self._database.lock:
            if self._rollbacks != self._database.rollbacks:
                self._log, self._rollbacks, self._origin = Log(), self._database.rollbacks, None
            for record in self._database.column(
                "SELECT record FROM entries WHERE project = ? AND layer = ? AND version > ? "
                "ORDER BY version",
                *(self._project, self.name, self._log.version),
            ):
                self._log.append(json.decode(record, type=Entry))
            return self._log

    def network(self, version: int | None = None) -> Network:
        """The corrected network at a version; by default, the latest."""
        with self._database.lock:
            state = self.log().states[-1 if version is None else version]
            if (origin := self._start()) is not self._origin:
                self._origin, self._networks, self._milestones = origin, {}, {}
            network = self._networks.pop(state, None) or self._replay(origin, state)
            self._networks[state] = network
            self._forget()
            return network

    def apply(self, edit: Edit, seen: int | None = None, author: str | None = None) -> int:
        """Make an edit. A stale one is applied unless it would overwrite a later one."""
        with self._database.transaction():
            network, version = self.network(), self._log.version
            changes = tuple(edit.changes(network))
            if not changes:
                return version
            if seen is not None and seen < version:
                check_stale(self.network(seen), network, changes)
            changes = tuple(made_whole(c, network.annotations, network.articles) for c in changes)
            base = version if seen is None else seen
            description = edit.describe(network)
            return self._add(Entry("edit", description, author or self.name, _now(), base, changes))

    def undo(self, seen: int | None = None, author: str | None = None) -> int:
        return self._step("undo", seen, author)

    def redo(self, seen: int | None = None, author: str | None = None) -> int:
        return self._step("redo", seen, author)

    def restore(self, version: int, author: str | None = None) -> int:
        """Go back to how things stood at a version; 0 is the bare extraction. It can be undone."""
        with self._database.transaction():
            latest = self.log().version
            if not 0 <= version <= latest:
                raise EditError(f"The versions run from 0 to {latest}; there is no {version}.")
            description = f"Restored version {version}" if version else "Set all edits aside"
            return self._add(
                Entry("restore", description, author or self.name, _now(), latest, (), version)
            )

    def extend(self, entries: Iterable[Entry], version: int) -> None:
        """Append entries after `version`, which must be the latest."""
        with self._database.transaction():
            if self._database.column("SELECT removed FROM projects WHERE id = ?", self._project)[0]:
                raise EditError(
                    "This project was removed or reset, so the edit was not saved. "
                    "Refresh the page, or restore the project from the Articles page."
                )
            for number, entry in enumerate(entries, version + 1):
                self._database.query(
                    "INSERT INTO entries VALUES (?, ?, ?, ?)",
                    *(self._project, self.name, number, json.encode(entry)),
                )

    def place(self, tab: str | None = None) -> bytes | None:
        """What a browser tab last kept here; by default, what any tab did."""
        records = self._database.column(
            "SELECT record FROM places WHERE project = ? AND layer = ? AND tab = coalesce(?, tab) "
            "ORDER BY rowid DESC LIMIT 1",
            *(self._project, self.name, tab),
        )
        return records[0] if records else None

    def keep_place(self, tab: str, record: bytes) -> None:
        """Kept in one transaction with a tab's edits, this lets each apply exactly once."""
        self._database.query(
            "INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?)",
            *(self._project, self.name, tab, record),
        )

    def _step(self, action: Literal["undo", "redo"], seen: int | None, author: str | None) -> int:
        with self._database.transaction():
            log = self.log()
            stack = log.done if action == "undo" else log.undone
            if not stack:
                raise EditError(f"There is nothing to {action}.")
            if seen is not None and seen < log.version:
                raise EditError(
                    f"Another edit came in meanwhile ({log.entries[-1].description}), so the "
                    f"{action} was not made. Look again, and repeat it if it still holds."
                )
            verb = "Undid" if action == "undo" else "Redid"
            description = f"{verb}: {log.entry(stack[-1]).description}"
            return self._add(Entry(action, description, author or self.name, _now(), log.version))

    def _add(self, entry: Entry) -> int:
        self.extend([entry], self._log.version)
        return self._log.version + 1

    def _forget(self) -> None:
        """Drop the network least recently used, unless it makes a good new milestone."""
        if len(self._networks) > KEPT_NETWORKS:
            network = self._networks.pop(state := next(iter(self._networks)))
            if state >= (latest := max(self._milestones, default=0)) + STRIDE:
                self._milestones = {s: n for s, n in self._milestones.items() if s == latest}
                self._milestones[state] = network

    def _replay(self, origin: Network, state: int) -> Network:
        """Build a state from its nearest kept ancestor."""
        lineage = self._log.lineage(state)
        known = self._milestones | self._networks
        kept = max((i + 1 for i, s in enumerate(lineage) if s in known), default=0)
        network = known[lineage[kept - 1]] if kept else origin
        if len(lineage) - kept > 2 * STRIDE:  # A milestone on the way keeps undoing quick.
            stop = len(lineage) - STRIDE
            network = self._revised(network, lineage[kept:stop])
            self._milestones, kept = {lineage[stop - 1]: network}, stop
        return self._revised(network, lineage[kept:]) if lineage[kept:] else network

    def _revised(self, network: Network, states: list[int]) -> Network:
        changes = self._log.changes(states)
        if not network.predictions_visible:  # A note on a prediction must not give it away.
            changes = [change for change in changes if not _extracted(change)]
        return network.revised(changes)


def _extracted(change: Change) -> bool:
    predicted = getattr(change, "status", None) is Status.PREDICTED
    return predicted and getattr(change, "evidence", None) != IMPORTED


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC).replace(microsecond=0)
