"""Short ways to start a machine and look at it."""

from functools import cache
from pathlib import Path

import pygame

from harness.devices.screen import Screen
from harness.viewport import Rect, Viewport

DESIGN = (80, 60)
SCREEN = (200, 300)
"""The design fits at a scale of 2.5, between bars of 75 pixels."""
DATA = Path(pygame.__file__).parent / "examples" / "data"


class Stop(BaseException):
    pass


@cache
def the_machine():
    from harness.in_game.fake_pygame import FakePygame

    return FakePygame()


def screen(size):
    return Screen(size, 1, Rect(0, 0, *size), Viewport.of(DESIGN, size))


def boot(size=SCREEN, policy="fit", *, design=DESIGN, pointer="touch", seed=0, on_frame=None):
    machine = the_machine()
    machine.boot(
        screen(size), design, policy, pointer=pointer, fps=60, seed=seed, on_frame=on_frame
    )
    return machine


def start(*mode, **options):
    """A game's window, past its first events."""
    machine = boot(**options)
    pygame.init()
    pygame.display.set_mode(*mode).fill("red")
    pygame.event.clear()
    pygame.display.flip()
    return machine


def play(game, frames, script=None, **options):
    """Run `game` for `frames` frames, calling `script[n]` with the machine after frame n."""
    times = []

    def on_frame():
        times.append(pygame.time.get_ticks())
        (script or {}).get(len(times), id)(machine)
        if len(times) == frames:
            raise Stop

    machine = boot(on_frame=on_frame, **options)
    pygame.init()
    pygame.display.set_mode()
    try:
        game()
    except Stop:
        return times
    raise AssertionError(f"the game ended after {len(times)} frames")


def names(events):
    return [pygame.event.event_name(event.type) for event in events]


def rgb(surface):
    return pygame.image.tobytes(surface, "RGB")


def red_area(surface):
    (area,) = pygame.mask.from_threshold(surface, "red", (1, 1, 1)).get_bounding_rects()
    return tuple(area)


def spare_byte(surface, at):
    return surface.get_at_mapped(at) >> 24 & 0xFF


def as_on_real_pygame(observe):
    """Check that `observe` sees the same with the machine as without it."""
    pygame.init()
    real = observe()
    pygame.quit()
    boot()
    pygame.init()
    differences = [pair for pair in zip(real, observe(), strict=True) if pair[0] != pair[1]]
    assert not differences


def outcome(function, *args):
    try:
        return function(*args)
    except Exception as error:
        return type(error), str(error)
