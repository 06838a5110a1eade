"""Sending a trial's taps, and noting what the game does."""

from collections.abc import Iterator

import pygame
from xxhash import xxh3_64_intdigest

from harness.in_game.driver import INPUT_WAIT_FRAMES, Driver, Frames
from harness.in_game.huge_pages import take_pages
from harness.in_game.link import Link
from harness.in_game.pixels import raw_bytes
from harness.in_game.send_input import send_input
from harness.protocol import inputs
from harness.protocol.messages import Activated, Shown
from harness.protocol.trials import Lens, Trial


def run_trial(trial: Trial, driver: Driver, link: Link) -> Frames:
    """Send the taps of `trial`, and tell `link` what they activate or else what frames show."""
    driver.before_input()
    player, fake = driver.player, driver.fake
    before = len(player.activated)
    if not trial.still and fake.forkable and (window := fake.window()):
        take_pages(window)
    timeline = _timeline(trial, driver)
    if trial.frames:
        cut = zip(range(1, trial.frames + 1), timeline, strict=False)
        timeline = (frame == trial.frames for frame, _ in cut)
    for pictured in timeline:
        if not (trial.still and player.handle_input_now()):
            yield from driver.frames(1)
        if not player.names_taps:
            link.send(_shown(driver, trial.lens if pictured else None))
    for name in player.activated[before:]:
        link.send(Activated(name))


def _timeline(trial: Trial, driver: Driver) -> Iterator[bool]:
    """Send each frame's input, then say whether that frame's picture is wanted.

    A trial takes the same frames whichever `parts` it sends, so that two can be compared.
    """
    for at in trial.points:
        yield from _tap(at, trial, driver)
    for _ in range(INPUT_WAIT_FRAMES if trial.points[1:] else 0):
        if not driver.fake.pending:
            break
        yield False  # A game that reads its input seldom has fallen behind.
    for frame in range(1, trial.settle + 1):
        if frame == 2 and trial.park:
            send_input(driver.fake, inputs.PointerMove(trial.park))
        yield frame == trial.settle


def _tap(at: inputs.Pixel, trial: Trial, driver: Driver) -> Iterator[bool]:
    driver.player.before_input()
    driver.fake.forget_clicks()  # No probe is the second half of a double click.
    flick = [inputs.TimedInput(inputs.PointerFlick(at))]
    for timed in flick if trial.quick else inputs.timed_tap(at, driver.touch):
        send_input(driver.fake, inputs.only(trial.parts, timed.input))
        pictured = isinstance(timed.input, inputs.PointerDown | inputs.PointerUp)
        for frame in range(1, timed.frames + 1):
            yield pictured and frame == timed.frames


def _shown(driver: Driver, lens: Lens | None) -> Shown:
    window = driver.fake.window()
    picture = _picture(driver.player.capture(), lens) if lens else None
    return Shown(xxh3_64_intdigest(raw_bytes(window)) if window else 0, picture)


def _picture(frame: pygame.Surface, lens: Lens) -> bytes:
    left, top, *size = lens.box
    stage = pygame.Rect(lens.viewport.stage)
    picture = (
        pygame.transform.scale(frame, size) if lens.margins else pygame.Surface(size, 0, frame)
    )
    # The stage is scaled by itself, so that a point-scaled game gives the same pixels everywhere.
    seen = stage.clip(frame.get_rect())
    x, y = map(round, lens.to_stage(seen.topleft) if seen != stage else (0, 0))
    right, bottom = map(round, lens.to_stage(seen.bottomright) if seen != stage else lens.stage)
    part = pygame.transform.scale(frame.subsurface(seen), (right - x, bottom - y))
    picture.blit(part, (x - left, y - top))
    return picture.get_buffer().raw
