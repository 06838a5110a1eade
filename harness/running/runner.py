"""Which child process a scene runs in."""

import os
import tempfile
from collections.abc import Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

from harness.declared import Declared
from harness.devices import Device
from harness.errors import UsageError
from harness.running.host import Host, Stopped
from harness.running.messages import Describe, Load, Opening, Start, View
from harness.settings import Settings

Warmth: TypeAlias = Literal["shared", "fresh", "cold"]
"""How much a Scene inherits: a child that earlier cells used, an imported file, or nothing.

A Program always starts cold.
"""


class Runner:
    """Runs one game at a time for the project at `root`."""

    def __init__(self, root: Path, skip: Sequence[Path] = ()) -> None:
        self.root, self._skip = root, tuple(skip)
        self._temporary = tempfile.TemporaryDirectory(prefix="harness-", ignore_cleanup_errors=True)
        self.folder = Path(self._temporary.name).resolve()
        self.host = Host(root, self.folder)
        self.running: object = None
        """The game that the top of the stack is playing."""
        self._screen_bound: set[str] = set()
        """Scene files that ask about the screen as they load, and so load again for each."""

    def describe(self, files: list[str], settings: Settings) -> list[Declared]:
        self.running = None
        self.host.unwind([])
        timeout = max(settings.timeout, Settings().timeout)
        try:
            found = self.host.push(object(), Describe(files, settings), timeout, _forks(settings))
        except Stopped as stop:
            opened = [note.file for note in stop.notes if isinstance(note, Opening)]
            what = f"{self.root / opened[-1]} cannot be loaded" if opened else "pygame cannot start"
            raise UsageError(f"{what}: {stop.cause}\n{stop.output}".strip()) from None
        if isinstance(found, UsageError):
            raise found
        return list(found)

    def start(
        self, scene: Declared, device: Device, warmth: Warmth, steady: bool
    ) -> tuple[View, bool]:
        """Launch `scene`. Also says whether its process had run nothing else before."""
        self.running = None
        host, timeout, fork = self.host, scene.settings.timeout, _forks(scene.settings)
        start = Start(scene, device, steady, self._skip)
        path: list[Hashable] = []
        if not scene.is_program and scene.file not in self._screen_bound:
            path = [object() if warmth == "cold" else (scene.file, fork)]
        path.append(scene.id if path and warmth == "shared" else object())
        host.unwind(path)
        host.clear_output()
        if host.labels == path:
            with suppress(Stopped):  # An earlier cell may be to blame, so it gets another chance.
                return host.ask(start, timeout), False
            host.clear_output()
        loading = max(timeout, Settings().timeout)
        if path[1:] and not host.labels and host.push(path[0], Load(scene.file), loading, fork):
            self._screen_bound.add(scene.file)
            return self.start(scene, device, warmth, steady)
        return host.push(path[-1], start, timeout, fork), True

    def close(self) -> None:
        self.host.close()
        self._temporary.cleanup()


def _forks(settings: Settings) -> bool:
    return settings.fork and hasattr(os, "fork")
