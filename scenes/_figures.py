"""Draws the pictures in docs/policies.md. Run `python -m scenes._figures` from the project root."""

import os

import pygame
from PIL import Image, ImageDraw

from harness import Scene
from harness.canvas import Canvas
from harness.devices import catalogue
from scenes._art import GOLD, SLATE, boat, lighthouse, seascape
from scenes.cards import BoundedCard, ExpandThenStretchCard
from scenes.layers import Layers
from scenes.pause_menu import PauseMenu
from scenes.safe_square import SafeSquare
from scenes.shop import Shop

WIDE = [("iphone-15", "landscape"), ("ipad-9", "landscape"), ("desktop-1080p", "landscape")]
TURNED = [("iphone-15", "portrait"), ("iphone-15", "landscape"), ("ipad-9", "portrait")]
HEIGHT, BEZEL, GAP = 300, 10, 24


def harbour(name):
    """One picture under any policy, with its stage outlined."""

    class Harbour(Scene):
        design, policy = (800, 480), name

        def draw(self, surface):
            with Canvas(self.design, self.policy).frame(surface) as pen:
                seascape(pen, horizon=290, sun_x=190)
                lighthouse(pen.moved((690, 304)))
                boat(pen.moved((400, 400), scale=1.25))
                pen.rect(GOLD, pen.layout.stage, width=6)

    return Harbour


FIGURES = {
    **{name: (harbour(name), WIDE) for name in ("fit", "fill", "stretch", "integer", "expand")},
    "screen": (PauseMenu, TURNED),
    "bounded": (BoundedCard, WIDE),
    "expand-then-stretch": (ExpandThenStretchCard, WIDE),
    "two-designs": (Shop, TURNED),
    "safe-square": (SafeSquare, TURNED),
    "layers": (Layers, WIDE),
}


def thumbnail(scene_class, device):
    scene, surface = scene_class(), pygame.display.set_mode(device.size)
    scene.screen = device.screen(scene.design, scene.policy)
    scene.setup()
    scene.draw(surface)
    frame = Image.frombytes("RGB", device.size, pygame.image.tobytes(surface, "RGB"))
    return frame.resize((frame.width * HEIGHT // frame.height, HEIGHT), Image.Resampling.BOX)


def side_by_side(frames):
    width = sum(frame.width + 2 * BEZEL + GAP for frame in frames) - GAP
    figure, left = Image.new("RGBA", (width, HEIGHT + 2 * BEZEL)), 0
    for frame in frames:
        right = left + frame.width + 2 * BEZEL
        ImageDraw.Draw(figure).rounded_rectangle((left, 0, right - 1, figure.height - 1), 14, SLATE)
        figure.paste(frame, (left + BEZEL, BEZEL))
        left = right + GAP
    return figure


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    pygame.init()
    for name, (scene_class, devices) in FIGURES.items():
        frames = [thumbnail(scene_class, catalogue()[id].held(way)) for id, way in devices]
        side_by_side(frames).save(f"docs/images/policy-{name}.png", optimize=True)
