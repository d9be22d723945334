"""What every command is."""

from __future__ import annotations

from msgspec import Struct

from esln.ui.workbench.desk import Desk


class Command(Struct, frozen=True, tag_field="do", tag=True, omit_defaults=True):
    def run(self, desk: Desk) -> None:
        raise NotImplementedError
