"""Did the steps lead anywhere? A tap that misses would have the wrong screen recorded."""

from harness.checks.cell_run import CellRun
from harness.checks.verdict import Verdict
from harness.protocol.messages import AfterStep
from harness.results.findings import Finding
from harness.runner import Game, Stopped

_FIX = (
    "So this may not be the screen that was meant. If the game is slow to react, add a wait; if "
    "the step is meant to do nothing, allow step-failed."
)


def check_steps(run: CellRun) -> Verdict:
    """Replay the scene without each step, to find one that changes nothing.

    That is done when the screen is in doubt: its picture is new or changed, or a target is missing.
    Taps on a named target are tried, and the last step with input. Any other may be a precaution,
    such as a key that skips a splash screen.
    """
    game, runner, trail = run.game, run.context.runner, run.game.view.trail
    lacks_target = run.so_far.has("target-missing") and not run.broke
    if not (trail and (run.offers_picture or lacks_target)):
        return Verdict()
    printed = game.output
    for place, after in enumerate(trail):
        if after.target or after is trail[-1]:
            try:
                control = Game(runner, game.scene, game.device, withheld=after.step)
            except Stopped:  # Without it, a later step is lost: so it did something.
                continue
            if control.view.trail[place:] == trail[place:] and control.output == printed:
                return Verdict([_idle(after)])
    return Verdict()


def _idle(after: AfterStep) -> Finding:
    what = f'the tap on "{after.target}"' if after.target else "the last input"
    says = f"{what}, step {after.step + 1}, did nothing"
    targets = (after.target,) if after.target else ()
    return Finding(
        "step-failed", "error", f"{says}.", targets, kind=says, fix=_FIX, step=after.step
    )
