"""Sending a trial's taps, frame by frame."""

from collections.abc import Iterator

from harness.in_game.driver import INPUT_WAIT_FRAMES, Driver, Frames
from harness.in_game.huge_pages import take_pages
from harness.in_game.isolation import side_effects
from harness.in_game.link import Link
from harness.in_game.send_input import send_input
from harness.in_game.steps import gestures
from harness.in_game.trials.hit_tests import MutedTests
from harness.in_game.trials.looking import FrameReader
from harness.in_game.trials.skip_pixels import skip_pixels
from harness.protocol import inputs
from harness.protocol.inputs import Pixel, TimedInput
from harness.protocol.messages import Activated
from harness.protocol.trials import Trial, TrialFrame

_DRAG_FRAMES = 8
"""Slow enough that no list takes the drag for a fling."""


def run_trial(trial: Trial, driver: Driver, link: Link) -> Frames:
    """Send the taps of `trial`, and tell `link` what they activate or else what frames show."""
    driver.before_input()
    fake = driver.fake
    if not trial.pixels and not driver.player.names_taps:  # A Scene's process may be used again.
        skip_pixels(fake.windows, text_only=trial.watch in ("words", "ending"))
    elif not trial.still and fake.forkable and (window := fake.window()):
        take_pages(window)
    yield from (_on_scene if driver.player.names_taps else _on_program)(trial, driver, link)


def _on_scene(trial: Trial, driver: Driver, link: Link) -> Frames:
    player = driver.player
    before = len(player.activated)
    for _, glimpsed in _timeline(trial, driver):
        if not (trial.still and player.handle_input_now()):
            yield from driver.frames(1)
        if glimpsed:
            link.send([TrialFrame(None, FrameReader(driver.fake, trial).glimpse(), (), (), False)])
    for name in player.activated[before:]:
        link.send(Activated(name))


def _on_program(trial: Trial, driver: Driver, link: Link) -> Frames:
    fake, reader = driver.fake, FrameReader(driver.fake, trial)
    tests = MutedTests(trial.mutes_under, lambda: fake.pending)
    side_effects.deeds.clear()
    unsent = [TrialFrame(reader.digest(), None, (), (), False)]
    # The game may quit in any frame, but each note wakes the harness. Runs of taps need no timing.
    promptly = len(trial.points) <= 1 and trial.watch != "ending"
    for tap, glimpsed in _timeline(trial, driver):
        tests.begin_frame(tap)
        yield from driver.frames(1)
        glimpse = reader.glimpse() if glimpsed else None
        deeds, revealed = tuple(side_effects.deeds), fake.windows.revealed
        side_effects.deeds.clear()
        unsent.append(TrialFrame(reader.digest(), glimpse, deeds, tests.passed, revealed))
        if promptly or deeds:
            link.send(unsent)
            unsent = []
    link.send(unsent)


def _timeline(trial: Trial, driver: Driver) -> Iterator[tuple[int | None, bool]]:
    """Send each frame's input, then give the index of its tap, and whether to glimpse it.

    A trial takes the same frames whichever `parts` it sends, so that two can be compared.
    """
    fake = driver.fake
    for index, at in enumerate(trial.points):
        driver.player.before_input()
        fake.forget_clicks()  # No probe is the second half of a double click.
        sequence = _tap(at, trial, driver)
        for number, timed in enumerate(sequence, -len(sequence)):
            send_input(fake, inputs.only(trial.parts, timed.input))
            turning = number >= -2  # The last frame held, and the first after release.
            for frame in range(1, timed.frames + 1):
                yield index, trial.watch == "glimpses" and turning and frame == timed.frames
    for _ in range(INPUT_WAIT_FRAMES if trial.points[1:] else 0):
        if not fake.pending:
            break
        yield None, False  # A game that reads its input seldom has fallen behind.
    for frame in range(1, trial.settle + 1):
        if frame == 2 and trial.park:
            send_input(fake, inputs.PointerMove(_on_device(trial.park, trial, driver)))
        yield None, trial.watch in ("glimpses", "ending") and frame == trial.settle


def _tap(point: Pixel, trial: Trial, driver: Driver) -> list[TimedInput]:
    at = _on_device(point, trial, driver)
    if trial.wheel:
        return [TimedInput(inputs.WheelTurn(at, y=trial.wheel), _DRAG_FRAMES), TimedInput(None)]
    if not trial.held:
        return [TimedInput(inputs.PointerFlick(at))]
    *arrival, press, lift = inputs.timed_tap(at, driver.touch and not trial.hovers_first)
    moves = []
    if trial.drag:
        moves = gestures.slide({0: (at, _on_device(trial.drag, trial, driver))}, _DRAG_FRAMES)
    return [*arrival, press._replace(frames=trial.held), *moves, lift]


def _on_device(at: Pixel, trial: Trial, driver: Driver) -> Pixel:
    """The place on the screen at which the game sees a tap on that pixel of its own picture."""
    windows = driver.fake.windows
    if not trial.in_window or (window := windows.front) is None:
        return at
    x, y = logical.to_window(at) if (logical := windows.logical(window)) else at
    across, down = windows.window_place(window).to_device((x + 0.5, y + 0.5))
    # A fraction is kept: where the window is scaled down, no whole pixel of the screen would do.
    return across - 0.5, down - 0.5  # type: ignore[return-value]
