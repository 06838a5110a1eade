"""Did the steps lead anywhere? A tap that misses would have the wrong screen recorded."""

from harness.protocol.messages import AfterStep
from harness.results.findings import Finding
from harness.runner import Game, Runner, Stopped

_CURE = (
    "So this may not be the screen that was meant. If the game is slow to react, add a wait; if "
    "the step is meant to do nothing, allow step-failed."
)


def idle_steps(game: Game, runner: Runner) -> list[Finding]:
    """Replay `game` without each step in turn, and report the first whose loss changes nothing.

    Taps on a named target are tried, and the last step with input. Any other may be a precaution,
    such as a key that skips a splash screen.
    """
    trail = game.view.trail
    if not trail:
        return []
    printed = game.output
    for place, after in enumerate(trail):
        if after.target or after is trail[-1]:
            try:
                control = Game(runner, game.scene, game.device, withheld=after.step)
            except Stopped:  # Without it, a later step is lost: so it did something.
                continue
            if control.view.trail[place:] == trail[place:] and control.output == printed:
                return [_idle(after)]
    return []


def _idle(after: AfterStep) -> Finding:
    what = f'the tap on "{after.target}"' if after.target else "the last input"
    says = f"{what}, step {after.step + 1}, did nothing"
    targets = (after.target,) if after.target else ()
    return Finding("step-failed", "error", f"{says}.\n{_CURE}", targets, kind=says)
