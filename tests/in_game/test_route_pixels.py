"""A scene has the picture that painting every frame on its way would give it."""

import sys

import pytest

from harness.declare.settings import Settings
from harness.devices import Device
from harness.runner import Game, Runner

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only parked launches skip frames")

GAME = """
import pygame
from pygame import PixelArray
pygame.init()
window, page = pygame.display.set_mode((400, 300)), pygame.Surface((400, 300))
veil = pygame.Surface((400, 300)); veil.set_alpha(30)
frame, paused, kept = 0, False, None
{setup}
def paint(on):
    on.fill((frame, 40, 90))
    pygame.draw.rect(on, "white", (5 * frame, 20, 30, 30))
while True:
    paused = paused or any(event.type == pygame.KEYDOWN for event in pygame.event.get())
    frame += 1
    {draw}
    pygame.display.flip()
"""
SKIPPED = {
    "whole": "paint(window)",
    "canvas": "paint(page); window.blit(page)",
    "scaled_canvas": "paint(page); pygame.transform.scale(page, window.size, window)",
}
PAINTED = {
    "stops_drawing": "frame < 8 and paint(window)",
    "veil": "window.blit(veil) if frame > 6 else paint(window)",
    "screenshot": "paint(window); kept = window.copy() if frame == 7 else kept or page; "
    "window.blit(kept, (50, 50))",
    "reads_a_pixel": "was = window.get_at((1, 1)); paint(window); window.fill(was, (0, 0, 9, 9))",
    "pixel_array": "was = PixelArray(window)[1, 1]; paint(window); window.fill(was, (0, 0, 9, 9))",
}
NEVER_SKIPPED = {
    "array": "colour = tuple(pixels[1, 1]); paint(page); window.fill(colour)",
    "parts": "paint(window); pygame.display.update((frame, 0, 9, 99)); continue",
}
PAUSE = {"pause": "pygame.draw.circle(window, 'red', (99, 99), 9) if paused else paint(window)"}


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    root, lines = tmp_path_factory.mktemp("routes"), ["from harness import Program, key, wait"]
    (root / "scenes").mkdir()
    for name, draw in (SKIPPED | PAINTED | NEVER_SKIPPED | PAUSE).items():
        setup = "pixels = pygame.surfarray.pixels3d(page)" * (name == "array")
        (root / f"{name}_game.py").write_text(GAME.format(draw=draw, setup=setup))
        lines += [f"{name} = Program('{name}_game.py', design=(400, 300))"]
    lines += ["paused = pause.then(wait(9), key('p'))"]
    (root / "scenes/all.py").write_text("\n".join(lines))
    runner = Runner(root)
    scenes = {one.source: one for one in runner.describe(["scenes/all.py"], Settings())}

    def launch(name):
        """Whether its route had to be taken again. Asserts that it is as in a plain launch."""
        before, device = len(runner._parked._painted), Device(id="plain", size=(400, 300))
        quick = Game(runner, scenes[name], device, take=0).view
        assert quick == Game(runner, scenes[name], device).view
        return len(runner._parked._painted) > before

    yield launch
    runner.close()


@pytest.mark.parametrize("name", [*SKIPPED, *NEVER_SKIPPED])
def test_a_route_is_taken_once_if_no_skipped_frame_shows(launch, name):
    assert not launch(name)


@pytest.mark.parametrize("name", [*PAINTED, "paused"])
def test_a_route_is_taken_again_if_one_would(launch, name):
    assert launch(name)
