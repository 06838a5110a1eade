"""From a command line's word for a game to how it starts, and how it fits a screen."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.declare.steps import Step
from harness.explore.scan.drafts.bench import Bench
from harness.explore.scan.drafts.draft import GameDraft, Launch, SceneDraft
from harness.explore.scan.drafts.naming import scene_name
from harness.explore.scan.screen.trying import film
from harness.explore.scan.screen.wait_steps import waits
from harness.explore.scan.screen.watching import Watch
from harness.explore.scan.survey import launching
from harness.explore.scan.survey.sizing import infer, uncropped_screen
from harness.viewport import Size

_SAYS_NOTHING = ("main", "run", "app", "src", "targets")
"""Names of scripts that make no name for a scene."""


class Request(NamedTuple):
    """What the user says of a game. All but `game` is worked out where it is not given."""

    game: str
    """A script, a folder that holds one, or a module."""
    is_module: bool = False
    args: Sequence[str] = ()
    frames: int | None = None
    design: Size | None = None
    policy: str | None = None
    orientations: str | None = None


class Survey(NamedTuple):
    """How a game starts and fits a screen."""

    game: GameDraft
    why: str
    """What its design size and policy rest on."""
    opening: tuple[Step, ...]
    """The wait, if any, until it first shows something that stands still."""
    folder: Path
    """Where its source is."""
    name: str
    """For its first scene, and its scene file."""


def survey(bench: Bench, request: Request, here: Path) -> Survey:
    """Start the game, and size it up. It may run from any folder up to `here`.

    Raises UsageError if it does not start.
    """
    args = tuple(request.args)
    if request.is_module:
        cwd = Path(os.path.relpath(Path.cwd(), bench.root))
        ways = [Launch(module=request.game, cwd=cwd.as_posix() if cwd.parts else None, args=args)]
        name, folder = request.game.rpartition(".")[2], Path.cwd()
    else:
        script = launching.script_in(Path(request.game))
        ways = list(launching.ways_to_start(script, args, bench.root, here))
        name, folder = script.stem, script.parent
    draft, game = launching.start(bench, [GameDraft(way, frames=request.frames) for way in ways])
    first = None if request.frames else film(game, Watch(here=()))
    opening = waits(first.sights) if first and not first.ended else ()
    found = Survey(draft, "", opening, folder, scene_name([name, "title"], _SAYS_NOTHING))
    return sized_up(bench, found, request)


def sized_up(bench: Bench, found: Survey, request: Request) -> Survey:
    """`found`, with the design size and policy that its screen shows after its `opening`."""
    game = GameDraft(found.game.launch, frames=found.game.frames)
    scene = SceneDraft("sizing", None, found.opening)
    sizing = infer(bench, game, scene, request.design, request.policy)
    held = request.orientations or sizing.orientations
    game = game._replace(design=sizing.design, policy=sizing.policy, orientations=held)
    if not game.design:
        game = game._replace(home=uncropped_screen(bench, game, scene))
    return found._replace(game=game, why=sizing.why)
