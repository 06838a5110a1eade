"""The frames of an experiment that come after its input, with no more work than they need."""

from collections.abc import Generator

from pygame import Surface

from harness.in_game.driver import Driver, Frames
from harness.in_game.experiments.sampler import Sampler
from harness.in_game.experiments.standstill import MOST_FRAMES, Standstill
from harness.in_game.link import Link
from harness.in_game.shortcuts import skip_pixels
from harness.in_game.shortcuts.stale_pixels import is_stale
from harness.protocol.experiments import Experiment

_SECOND_TRY = 31
"""The frame from which a standstill is looked for again: a button has stopped looking pressed."""


def skip_window(driver: Driver) -> Surface | None:
    """Start to skip the painting of the front window, and give its surface."""
    front = driver.fake.windows.front
    if front is None or front.gl or front.surface is None:
        return None  # An OpenGL game uploads what it has painted.
    skip_pixels.skip_on(front.surface)
    return front.surface


class LaterFrames:
    """Lets frames pass with no input. `frame` is the number of the one that shows now."""

    def __init__(
        self, experiment: Experiment, driver: Driver, sampler: Sampler, link: Link, frame: int
    ) -> None:
        self._driver, self._sampler, self._link, self._frame = driver, sampler, link, frame
        may_skip = experiment.paints == "samples" and driver.fake.windows.shows_whole_frames
        self._window = skip_window(driver) if may_skip else None
        """The surface that is painted only in the frames which are looked at."""
        may_prove = experiment.skips_standstill and not experiment.watches_errors
        self._tries = [frame, _SECOND_TRY] * may_prove
        self._stands_still = False

    def until(self, frame: int) -> Frames:
        """Go on until the game shows what it would in that `frame`."""
        if self._tries and self._tries[0] <= self._frame <= frame - MOST_FRAMES:
            del self._tries[0]
            self._stands_still = self._stands_still or (yield from self._prove_standstill())
        if not self._stands_still:
            yield from self._pass(frame - self._frame)

    def _prove_standstill(self) -> Generator[None, None, bool]:
        proof = Standstill(self._driver.fake, self._sampler.digest)
        for _ in proof.frames():
            yield from self._pass(1)
        return proof.is_proved

    def _pass(self, frames: int) -> Frames:
        last, window = self._frame + frames, self._window
        for _ in self._driver.frames(frames):
            self._frame += 1
            if window:
                skip_pixels.paint(self._frame == last)
            yield
        if window and (is_stale(window) or not self._driver.fake.windows.shows_whole_frames):
            self._link.give_up_skipping()
