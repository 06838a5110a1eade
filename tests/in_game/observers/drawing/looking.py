"""Short ways to ask what is on a surface."""

import pygame

from harness.in_game.observers import drawing


def items(surface, kind="text", **options):
    return [item for item in drawing.read(surface, **options).items if item.kind == kind]


def names(surface, kind="text"):
    return [item.name for item in items(surface, kind)]


def lit(surface, colour="white", within=100):
    """Around the pixels that really have a colour."""
    found = pygame.mask.from_threshold(surface, colour, (within, within, within, 255))
    rects = found.get_bounding_rects()
    return rects[0].unionall(rects) if rects else None


def assert_near(bounds, rect, pixels):
    edges = bounds.left, bounds.top, bounds.right, bounds.bottom
    wanted = rect.left, rect.top, rect.right, rect.bottom
    assert max(abs(a - b) for a, b in zip(edges, wanted, strict=True)) <= pixels, (bounds, rect)


def clear(size, colour=(0, 0, 0, 0)):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(colour)
    return surface


def disc(size, colour):
    surface = clear(size)
    pygame.draw.ellipse(surface, colour, surface.get_rect())
    return surface
