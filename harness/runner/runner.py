"""Which child process a scene runs in."""

import os
import pickle
import tempfile
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import cast

from harness.declare.scene_spec import SceneSpec
from harness.declare.settings import Settings
from harness.protocol.messages import SKIP_FILE, Describe, Load, Observation, Opening, Start
from harness.runner.process_stack import ProcessStack, Stopped
from harness.support.errors import UsageError

_CELL = "cell"
"""The label of the process in which a game runs."""


class Runner:
    """Runs one game at a time for the project at `root`."""

    def __init__(self, root: Path, skip: Sequence[Path] = ()) -> None:
        self.root = root
        self._temporary = tempfile.TemporaryDirectory(prefix="harness-", ignore_cleanup_errors=True)
        self.folder = Path(self._temporary.name).resolve()
        (self.folder / SKIP_FILE).write_bytes(pickle.dumps(list(skip)))
        self.host = ProcessStack(root, self.folder)
        self.running: object = None
        """The game that the top of the stack is playing."""
        self.keeping: set[str] = set()
        """The ids of scenes that are started with `keeps_presented`."""
        self._screen_bound: set[str] = set()
        """Scene files that ask about the screen as they load, and so load again for each."""

    def describe(self, files: list[str], settings: Settings) -> list[SceneSpec]:
        self.running = None
        self.host.unwind([])
        timeout = max(settings.timeout, Settings().timeout)
        try:
            found = self.host.push(object(), Describe(files, settings), timeout, _forks(settings))
        except Stopped as stop:
            opened = [note.file for note in stop.notes if isinstance(note, Opening)]
            what = (
                f"{self.root / opened[-1]} cannot be loaded"
                if opened
                else "the harness cannot start"
            )
            raise UsageError(f"{what}: {stop.cause}\n{stop.output}".strip()) from None
        if isinstance(found, UsageError):
            raise found
        return list(found)

    def start(self, start: Start, cold: bool) -> Observation:
        """Launch a scene, from a fresh state. `cold` also imports it in a new process."""
        self.running = None
        scene = start.scene
        start = start._replace(keeps_presented=scene.id in self.keeping)
        host, timeout, fork = self.host, scene.settings.timeout, _forks(scene.settings)
        loaded: list[Hashable] = []
        if not (scene.is_program or scene.file in self._screen_bound):
            terms = scene.file, fork, scene.settings.network, scene.settings.fonts
            loaded = [object() if cold else terms]
        if loaded and host.labels == [*loaded, _CELL]:
            host.clear_output()
            if reused := host.ask(start, timeout):
                return cast(Observation, reused)
        host.unwind(loaded)
        host.clear_output()
        if loaded and not host.labels:
            load = Load(scene.file, scene.settings)
            if host.push(loaded[0], load, max(timeout, Settings().timeout), fork):
                self._screen_bound.add(scene.file)
                return self.start(start, cold)
        return cast(Observation, host.push(_CELL, start, timeout, fork))

    def close(self) -> None:
        self.host.close()
        self._temporary.cleanup()


def _forks(settings: Settings) -> bool:
    return settings.fork and hasattr(os, "fork")
