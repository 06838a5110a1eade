"""A green gate of pictures alone, beside an earlier version."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.choices import Choices
from benchmarks.timing import Row, beside, command, cpu_seconds
from benchmarks.versions import THIS
from benchmarks.workload import write_project

MENUS = """
from harness import Program
kinds = "scaling", "scaled", "animated"
scaling, scaled, animated = (Program("game.py", design=(480, 800), args=[kind]) for kind in kinds)
"""

BUSY_PROGRAMS = """
from harness import Program
ways = "blit", "group", "shapes"
blit, group, shapes = (Program("game.py", design=(480, 800), args=[how]) for how in ways)
"""

BUSY_SCENES = """
import pygame
from game import DESIGN, Swarm
from harness import Scene

class Blit(Scene):
    design, how = DESIGN, "blit"

    def setup(self):
        self.swarm = Swarm(self.how)

    def update(self, dt):
        self.swarm.update()

    def draw(self, surface):
        self.swarm.draw(surface, pygame.Rect(self.screen.viewport.stage))

class Group(Blit):
    how = "group"

class Shapes(Blit):
    how = "shapes"
"""


def _write_game(game: str, scenes: str, root: Path) -> Path:
    (root / "scenes").mkdir(parents=True)
    (root / "devices.toml").write_text('use = ["default"]\n')
    shutil.copy(Path(__file__).with_name(game), root / "game.py")
    (root / "scenes/screens.py").write_text(scenes)
    return root


PROJECTS: dict[str, Callable[[Path], Path]] = {
    "12 `Scene`s": partial(write_project, scenes=12),
    "3 `Program`s": partial(_write_game, "tap_game.py", MENUS),
    "3 `Scene`s of 2,000 sprites": partial(_write_game, "sprite_game.py", BUSY_SCENES),
    "3 `Program`s of 2,000 sprites": partial(_write_game, "sprite_game.py", BUSY_PROGRAMS),
}


def measure(choices: Choices) -> Iterator[Row]:
    """Each version records its own baselines, and then the checks take turns."""
    if (earlier := choices.earlier) is None:
        return
    for number, (case, write) in enumerate(PROJECTS.items()):
        checks = {}
        for name, version in (("ours", THIS), ("earlier", earlier)):
            root = write(choices.folder / f"{number}-{name}")
            command(root, "harness", "update", version=version)()
            checks[name] = command(root, "harness", "check", "-n0", version=version)
        took = cpu_seconds(checks, choices.rounds)
        yield beside(case, took["ours"], "earlier", took["earlier"], "1.15x")
