"""Carrying out an experiment frame by frame, and sending the harness what it shows."""

import random
import sys
from collections.abc import Iterator
from itertools import count

from harness.in_game.driver import Driver, Frames
from harness.in_game.experiments.code_tracer import CodeTracer
from harness.in_game.experiments.later_frames import LaterFrames, skip_window
from harness.in_game.experiments.sampler import Sampler
from harness.in_game.experiments.tracked_taps import shadow_builtins, tracked
from harness.in_game.fake_pygame.tracked_numbers import conditions
from harness.in_game.gamepad_use import has_come_to_name_gamepad
from harness.in_game.isolation import side_effects
from harness.in_game.link import Link
from harness.in_game.players.program_player import ProgramPlayer
from harness.in_game.send_input import send_input
from harness.in_game.shortcuts import skip_pixels
from harness.in_game.shortcuts.repeated_work import spare_repeated_work
from harness.protocol.drawn import PackedDrawn
from harness.protocol.experiments import (
    SETTLE_FRAMES,
    DoubtfulQuit,
    Experiment,
    Gesture,
    Sample,
    SawScreen,
)
from harness.protocol.inputs import PointerMove, TimedInput, moved
from harness.protocol.messages import Activated
from harness.screen_items.same_screen import same_screen

_REST_FRAMES = 60
"""A game is at rest once it has shown one screen for this long: a second at the usual rate."""
_LONGEST_FRAMES = 360
"""A game that is still going from screen to screen after this long is followed no further."""


def run_experiment(experiment: Experiment, driver: Driver, link: Link) -> Frames:
    """Make the gestures of `experiment`, and send `link` each sample, deed and activated name."""
    driver.before_input()
    player = driver.player
    if experiment.seed is not None:
        random.seed(experiment.seed)
    if isinstance(player, ProgramPlayer):
        if experiment.watches_errors:
            player.errors.watch_each_line()
        else:
            link.last_notes.append(lambda: DoubtfulQuit() if player.errors.may_miss_one else None)
    earlier = len(player.activated)
    with side_effects.listening(link.send):
        if experiment.freezes_time:
            yield from _with_time_frozen(experiment, driver)
        else:
            yield from _Run(experiment, driver, link).frames()
    for name in player.activated[earlier:]:
        link.send(Activated(name))


def _with_time_frozen(experiment: Experiment, driver: Driver) -> Frames:
    """Hand a Scene the events alone, so that a moving target stays where it was drawn."""
    for gesture in experiment.gestures:
        driver.fake.forget_clicks()
        for timed in gesture:
            send_input(driver.fake, timed.input)
            if not driver.player.handle_input_now():
                yield from driver.frames(1)


class _Run:
    """One experiment in which frames pass."""

    def __init__(self, experiment: Experiment, driver: Driver, link: Link) -> None:
        self._experiment, self._driver, self._link = experiment, driver, link
        self._latest: Sample | None = None
        self._packed: PackedDrawn | None = None
        self._modules = len(sys.modules)
        self._sampler = Sampler(driver, experiment)
        self._tracer = CodeTracer(notes_tests=experiment.notes_tests)
        if experiment.tracks_place:
            self._tracer.on_module = shadow_builtins
            link.last_notes.append(conditions)

    def frames(self) -> Frames:
        experiment = self._experiment
        spare_repeated_work()
        self._driver.fake.stop_noting_event_readers()
        skip_pixels.install(on_read=self._link.give_up_skipping)
        if experiment.paints == "nothing":
            skip_window(self._driver)
        start = self._sampler.sample(0) if experiment.to_rest else None
        for gesture in experiment.gestures:
            yield from self._make(tracked(gesture) if experiment.tracks_place else gesture)
        if experiment.lists_text_at or start or experiment.follow > SETTLE_FRAMES:
            yield from self._follow(start)
        if experiment.tracks_place:
            self._link.send(conditions())

    def _make(self, gesture: Gesture) -> Frames:
        """Send a gesture. Sample the frame before its last input, and then once it has settled."""
        driver, park, traces = self._driver, self._experiment.park, self._experiment.traces_code
        began = driver.frames_run
        driver.player.before_input()
        driver.fake.forget_clicks()  # No gesture is the second half of a double click.
        if traces:
            self._tracer.start()
        for timed in gesture[:-1]:
            yield from self._send(timed)
        code = self._tracer.stop() if traces else frozenset()
        self._note(self._sampler.sample(0))
        if traces:
            self._tracer.start()
        yield from self._send(gesture[-1])
        code |= self._tracer.stop() if traces else frozenset()
        if self._tracer.gave_up:  # A line of its own, so that no other gesture is taken for it.
            code |= {(f"<{gesture}>", 0)}
        waited = driver.frames_run - began - sum(timed.frames for timed in gesture)
        yield from self._send(TimedInput(park and PointerMove(park), SETTLE_FRAMES - 1))
        settled, tested = self._sampler.sample(SETTLE_FRAMES), frozenset(self._tracer.tested)
        self._latest = self._note(settled._replace(code=code, waited=waited, tested=tested))

    def _send(self, timed: TimedInput) -> Frames:
        if timed.input is None:
            # The game reads this in place of the input, so that a control waits as long as a tap.
            self._driver.fake.forget_clicks()
        elif self._experiment.in_window:
            timed = moved(timed, self._driver.on_device)
        yield from self._driver.send(timed)

    def _follow(self, start: Sample | None) -> Frames:
        """Sample later frames: as many as were asked for, or until the game has left `start`."""
        experiment, arrival = self._experiment, self._latest
        frame = SETTLE_FRAMES if experiment.gestures else 0
        later = LaterFrames(experiment, self._driver, self._sampler, self._link, frame)
        for frame in experiment.lists_text_at or _sample_frames():
            yield from later.until(frame)
            sample = self._note(self._sampler.sample(frame))
            patient = frame >= experiment.follow
            if not (start and arrival):
                if patient:
                    return
                continue
            if not same_screen(arrival, sample):
                arrival = sample
            rested = frame - arrival.frame >= _REST_FRAMES
            if frame >= _LONGEST_FRAMES or (patient and same_screen(start, sample)):
                return
            if rested and (patient or not (same_screen(start, sample) or _is_blank(sample))):
                return

    def _note(self, sample: Sample) -> Sample:
        if sample.drawn and not (self._packed and self._packed.drawn is sample.drawn):
            self._packed = PackedDrawn(sample.drawn)
        self._link.send(sample._replace(drawn=sample.drawn and self._packed))  # type: ignore[arg-type]
        if self._experiment.in_window and (
            self._driver.fake.windows.revealed or has_come_to_name_gamepad(self._modules)
        ):
            self._link.send(SawScreen())
        return sample


def _sample_frames() -> Iterator[int]:
    """The frames after a gesture that are sampled. Uneven gaps keep out of step with a blink."""
    yield from (12, 31, 64, 93)
    yield from count(120, 31)


def _is_blank(sample: Sample) -> bool:
    """Whether the screen is one flat colour, as it is in the middle of a fade."""
    items = sample.drawn.items if sample.drawn else ()
    plain = all(item.kind == "shape" for item in items if item.dimmed < 1)
    return plain and sample.colours == sample.colours[:3] * (len(sample.colours) // 3)
