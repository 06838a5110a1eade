"""picture-blank: a frame of one flat colour, whose golden would hide all that comes after it."""

from harness.checks.cell_run import CellRun
from harness.checks.verdict import Verdict
from harness.results.findings import PICTURE_BLANK, Finding

_FIX = (
    'If the game is still loading or fading in, wait for it: steps=[wait(until="Play")], or more '
    f'`frames`. If it is meant to be blank, allow "{PICTURE_BLANK}".'
)


def check_not_blank(run: CellRun) -> Verdict:
    """An error if the picture that a golden would hold is all one colour."""
    is_for_a_golden = run.context.baselines is not None or run.options.all_new
    if not (is_for_a_golden and (colour := run.game.view.flat_colour)):
        return Verdict()
    # A picture that is misplaced may lie wholly in a bar.
    part = "stage" if run.game.view.screen.viewport.bars else "picture"
    what = f"the whole {part} is {colour}, so its golden would check nothing."
    return Verdict([Finding(PICTURE_BLANK, "error", what, kind="one flat colour", fix=_FIX)])
