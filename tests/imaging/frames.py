"""Scenes at any size, and the ways that a game might put them on a screen."""

from functools import cache

import numpy as np
import pygame
from PIL import Image

from harness.imaging.grid import Grid
from harness.imaging.mapping import find_grid, map_back
from harness.imaging.pixels import from_image, to_image
from harness.viewport import Viewport

NIGHT, SLATE, GOLD, CREAM = 0x1B2440, 0x3C5078, 0xF0B840, 0xFFF4DC
BUTTONS = {"play": (90, 300, 300, 62), "options": (90, 390, 300, 62), "quit": (90, 480, 300, 62)}


def pixels_of(surface):
    return np.ascontiguousarray(pygame.surfarray.array2d(surface).T).astype(np.uint32) & 0xFFFFFF


def surface_of(pixels):
    surface = pygame.Surface(pixels.shape[::-1], depth=32)
    pygame.surfarray.blit_array(surface, pixels.T)
    return surface


def write(surface, text, size, **where):
    pygame.font.init()
    image = pygame.font.Font(None, round(size)).render(text, True, f"#{CREAM:06x}")
    surface.blit(image, image.get_rect(**where))


def menu(size=(480, 800), *, over=None, title="Lanterns 10", buttons=BUTTONS):
    """A flat scene, drawn afresh at `size` with hinted text."""
    surface = surface_of(np.full(size[::-1], NIGHT, np.uint32) if over is None else over)
    across, down = size[0] / 480, size[1] / 800
    scale = min(across, down)
    pygame.draw.circle(surface, GOLD, (240 * across, 110 * down), 40 * scale)
    write(surface, title, 56 * scale, center=(240 * across, 210 * down))
    for name, (x, y, width, height) in buttons.items():
        rect = pygame.Rect(x * across, y * down, width * across, height * down)
        pygame.draw.rect(surface, SLATE, rect, border_radius=round(12 * scale))
        write(surface, name, 34 * scale, center=rect.center)
    write(surface, "version 1.0", 20 * scale, center=(240 * across, 740 * down))
    return pixels_of(surface)


def static(size, seed=0):
    return np.random.default_rng(seed).integers(0, 1 << 24, size[::-1], np.uint32)


@cache
def photo(size=(480, 800), seed=0, grains=(96, 24, 6, 2)):
    """Detail at every scale, and no flat colour."""
    layers = [
        to_image(static((size[0] // grain + 2, size[1] // grain + 2), seed + grain))
        for grain in grains
    ]
    mean = np.mean([layer.resize(size, Image.Resampling.BICUBIC) for layer in layers], axis=0)
    return from_image(Image.fromarray(mean.astype(np.uint8)))


def sprites(size=(64, 48), seed=0):
    """Pixel art: a sky, a floor and some blocks."""
    random = np.random.default_rng(seed)
    pixels = np.full(size[::-1], SLATE, np.uint32)
    pixels[-size[1] // 5 :] = 0x307040
    for _ in range(12):
        x, y = random.integers(0, np.array(size) - 4)
        pixels[y : y + random.integers(2, 7), x : x + random.integers(2, 7)] = random.choice(
            [GOLD, CREAM, NIGHT]
        )
    return pixels


def shown(pixels, screen, stage, *, scale=pygame.transform.scale, over=None):
    """A frame with `pixels` scaled onto `stage`, between black bars."""
    surface = pygame.Surface(screen, depth=32) if over is None else surface_of(over)
    x, y, width, height = map(round, stage)
    surface.blit(scale(surface_of(pixels), (width, height)), (x, y))
    return pixels_of(surface)


def frame_of(pixels, screen, policy="fit", **how):
    return shown(pixels, screen, Viewport.of(pixels.shape[::-1], screen, policy).stage, **how)


def picture_of(frame, design, policy="fit", scale=1):
    intended = Grid.of(Viewport.of(design, frame.shape[::-1], policy, scale))
    return map_back(frame, find_grid(frame, intended))


def shifted(frame, right, down):
    return shown(frame, frame.shape[::-1], (right, down, *frame.shape[::-1]))


def zoomed(frame, across, down):
    height, width = frame.shape
    stage = width * (1 - across) / 2, height * (1 - down) / 2, width * across, height * down
    return shown(frame, (width, height), stage)


def painted(pixels, box, colour):
    x, y, width, height = box
    copy = pixels.copy()
    copy[y : y + height, x : x + width] = colour
    return copy


def noisy(pixels, levels, seed=0):
    colours = np.asarray(to_image(pixels)).astype(np.int16)
    colours += np.random.default_rng(seed).integers(-levels, levels + 1, colours.shape, np.int16)
    return from_image(Image.fromarray(colours.clip(0, 255).astype(np.uint8)))
