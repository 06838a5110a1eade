"""Sending a trial's taps, and noting what the game does."""

from collections.abc import Iterator

import pygame
from xxhash import xxh3_64_intdigest

from harness.in_game.driver import PATIENCE, Driver, Frames, raw
from harness.in_game.huge_pages import take_pages
from harness.in_game.isolation import outside
from harness.in_game.link import Link
from harness.in_game.scene_player import ScenePlayer
from harness.protocol.messages import Activated, Shown
from harness.protocol.trials import HELD_FRAMES, Lens, Trial

_FOLLOW_UPS = 4
"""Rounds of events that a handler may post to itself, as interface libraries do."""


def attempt(trial: Trial, driver: Driver, link: Link) -> Frames:
    outside.arm()
    player = driver.player
    before = len(player.activated)
    if not trial.still and driver.machine.forkable and (window := driver.machine.window()):
        take_pages(window)
    timeline = _timeline(trial, driver)
    if trial.frames:
        cut = zip(range(1, trial.frames + 1), timeline, strict=False)
        timeline = (frame == trial.frames for frame, _ in cut)
    for photograph in timeline:
        if isinstance(player, ScenePlayer):
            if not trial.still:
                yield from driver.frames(1)
                continue
            for _ in range(_FOLLOW_UPS):
                if not player.pump():
                    break
        else:
            yield from driver.frames(1)
            window = driver.machine.window()
            picture = _picture(player.capture(), trial.lens) if photograph and trial.lens else None
            link.send(Shown(xxh3_64_intdigest(raw(window)) if window else 0, picture))
    for name in player.activated[before:]:
        link.send(Activated(name))


def _timeline(trial: Trial, driver: Driver) -> Iterator[bool]:
    """Send each frame's input, then say whether that frame's picture is wanted.

    Controls take exactly as many frames as the taps that they stand beside.
    """
    machine, parts = driver.machine, trial.parts
    for at in trial.points:
        machine.forget_clicks()  # No probe is the second half of a double click.
        if trial.quick:
            if parts == "hover":
                machine.move(at)
            elif parts != "nothing":
                machine.flick(at, parts)
            yield False
            continue
        if driver.device.pointer != "touch":
            if parts != "nothing":
                machine.move(at)
            yield False
        if parts == "hover":
            machine.move(at)
        elif parts != "nothing":
            machine.press(at, parts)
        for frame in range(1, HELD_FRAMES + 1):
            yield frame == HELD_FRAMES
        if parts not in ("hover", "nothing"):
            machine.release()
        yield True
    for _ in range(PATIENCE if trial.points[1:] else 0):
        if not machine.pending:
            break
        yield False  # A game that reads its input seldom has fallen behind.
    for frame in range(1, trial.settle + 1):
        if frame == 2 and trial.park:
            machine.move(trial.park)
        yield frame == trial.settle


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
