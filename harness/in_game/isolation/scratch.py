"""A throwaway copy of the project, and a home folder to go with it."""

import marshal
import os
import site
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.in_game.isolation import caches, children, landlock, outside, redirects, snapshot
from harness.in_game.isolation.checkpoint import Checkpoint
from harness.in_game.isolation.overlay import Overlay
from harness.in_game.isolation.patching import direct
from harness.in_game.isolation.paths import mirrored
from harness.in_game.isolation.plan import Plan

_HOME_VARIABLES = {
    "HOME": "",
    "USERPROFILE": "",
    "XDG_CONFIG_HOME": ".config",
    "XDG_CACHE_HOME": ".cache",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "APPDATA": "AppData/Roaming",
    "LOCALAPPDATA": "AppData/Local",
}
_TEMP_VARIABLES = ("TMPDIR", "TEMP", "TMP", "XDG_RUNTIME_DIR")
_USUAL_FOLDERS = ("Desktop", "Documents", "Pictures", "Library/Application Support")
_FONT_FOLDERS = (".fonts", ".local/share/fonts", ".config/fontconfig", "Library/Fonts")


@dataclass(frozen=True)
class Scratch:
    """Where a game from `root` runs. `folder` is an empty one that the caller makes and deletes."""

    root: Path
    folder: Path
    skip: Sequence[Path] = ()

    @property
    def project(self) -> Path:
        """The copy. It lies as deep as the original, so that no `../..` climbs out."""
        return Path(mirrored(os.path.realpath(self.root), self._path("files", "copy")))

    @property
    def home(self) -> Path:
        return Path(self._path("files", "home"))

    def reset(self) -> None:
        """Make the copy, or undo whatever any game has done since."""
        with direct:
            if not os.path.exists(self._path("pristine")):
                self._write_plan()
            snapshot.remove(self._path("pins"))
            snapshot.restore(self._read("pristine"), self._path("files"), {})

    def enter(self) -> None:
        """Keep this process's writes in the scratch from now on. There is no way back.

        Call it before any thread starts, as the kernel holds only the threads that come after.
        """
        os.environ["PYTHONUSERBASE"] = site.getuserbase()
        home, temp = self.home, self._path("files", "temp")
        os.environ.update({name: str(home / part) for name, part in _HOME_VARIABLES.items()})
        os.environ.update(dict.fromkeys(_TEMP_VARIABLES, temp))
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = None  # It remembers its first answer.
        bytecode = self._redirect()
        if landlock.guards_writes():
            landlock.write_only_in(self._path(), *bytecode)

    @classmethod
    def join(cls) -> None:
        """In a process that a game has started, take up the game's isolation."""
        outside.install()
        root, folder = children.inherit()
        cls(Path(root), Path(folder))._redirect()
        children.share()

    def _redirect(self) -> tuple[str, ...]:
        """Put the overlay in place. Gives the folders for bytecode."""
        overlay = children.overlay = Overlay(
            root=os.path.realpath(self.root),
            copy=str(self.project),
            left_out=self._read("left-out"),
            scratch=self._path(),
            upper=self._path("files", "elsewhere"),
        )
        bytecode = caches.redirect(self._path())
        redirects.install(overlay, bytecode)
        return bytecode

    def checkpoint(self) -> Checkpoint:
        with direct:
            return Checkpoint(self._path("files"), self._read("pristine"), self._path("pins"))

    def rewrite(self, text: str) -> str:
        """Turn the scratch's paths in `text` into those that the user knows."""
        files, drive = self._path("files") + os.sep, self.root.drive
        for part, known in (
            ("copy", drive),
            ("elsewhere", drive),
            ("home", "~"),
            ("temp", "$TMPDIR"),
        ):
            text = text.replace(files + part, known)
        return text

    def _path(self, *parts: str) -> str:
        return os.path.join(os.path.realpath(self.folder), *parts)

    def _write_plan(self) -> None:
        root, copy, home = os.path.realpath(self.root), str(self.project), self.home
        plan = Plan(self._path("files"), link_assets=landlock.guards_writes())
        skip = [os.path.realpath(self.root / path) for path in self.skip]
        plan.project(root, copy, [*skip, self._path()])
        plan.neighbours(root, copy)
        plan.folder(self._path("files", "temp"))
        plan.folder(self._path("files", "elsewhere"))
        for part in (*_HOME_VARIABLES.values(), *_USUAL_FOLDERS):
            plan.folder(str(home / part))
        for part in _FONT_FOLDERS:
            if os.path.isdir(fonts := os.path.expanduser(f"~/{part}")):
                plan.link(str(home / part), fonts)
        os.makedirs(self.folder, exist_ok=True)
        Path(self._path("left-out")).write_bytes(marshal.dumps(plan.left_out))
        Path(self._path("planning")).write_bytes(marshal.dumps(plan.snapshot))
        os.replace(self._path("planning"), self._path("pristine"))

    def _read(self, name: str) -> Any:
        with open(self._path(name), "rb") as file:
            return marshal.loads(file.read())
