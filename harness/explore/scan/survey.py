"""From a way to start a game to a scene that says what the game does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from harness.explore.scan import launching
from harness.explore.scan.bench import Bench, screen_of
from harness.explore.scan.draft import Draft
from harness.explore.scan.sizing import infer
from harness.results.cell import CellResult


class Survey(NamedTuple):
    """The finished draft, and how it was arrived at."""

    draft: Draft
    why: str
    """What the design size and policy rest on."""
    result: CellResult
    """On the screen where the targets were confirmed."""
    unconfirmed: list[str]
    """Things that answer a tap, but not all over any shape that could be declared."""
    anywhere: bool

    @property
    def unstable(self) -> bool:
        return any(finding.code == "unstable" for finding in self.result.findings)


def survey(bench: Bench, drafts: Sequence[Draft], say: Callable[[str], None]) -> Survey:
    """Find how to start, size and tap a game. `drafts` are the ways in which it might start."""
    say("starting the game")
    draft, game = launching.start(bench, drafts)
    frames = draft.frames or launching.moments(game)[0]
    draft = draft._replace(frames=None if frames == launching.USUAL_FRAMES else frames)
    say("working out its size and policy")
    sizing = infer(bench, draft)
    draft = draft._replace(
        design=sizing.design, policy=sizing.policy, orientations=sizing.orientations
    )
    result = bench.check(draft, screen_of(sizing.design or (1280, 720)))
    return Survey(draft, sizing.why, result, [], anywhere=False)
