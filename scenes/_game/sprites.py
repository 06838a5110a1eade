"""Everything that Lantern Catch draws."""

from functools import cache

import pygame

INK, NIGHT, SLATE = (16, 18, 38), (27, 30, 62), (48, 52, 96)
CREAM, GOLD, AMBER = (255, 243, 220), (255, 199, 102), (204, 140, 62)
SEA, SWELL = (24, 48, 84), (40, 78, 116)
DUSK = [(230, 126, 108), (190, 96, 118), (136, 76, 122), (88, 60, 114), SLATE]
SAILS = {"coral": (232, 98, 92), "teal": (72, 184, 174)}


@cache
def lettering(text, size, color):
    return pygame.Font(None, size).render(text, True, color)


def write(page, text, size, center, color=CREAM):
    image = lettering(text, size, color)
    page.blit(image, image.get_rect(center=center))


def backdrop(page, horizon):
    page.fill(NIGHT)
    for n in range(36):
        page.fill(CREAM, (n * 197 % 477, n * n * 31 % horizon, 2, 2))
    for index, color in enumerate(DUSK):
        page.fill(color, (0, horizon - 32 * (index + 1), 480, 32))
    page.fill(SEA, (0, horizon, 480, 800 - horizon))
    for y in range(horizon + 12, 800, 16):
        pygame.draw.rect(page, SWELL, (y * y % 431, y, 48, 4), border_radius=2)


def lantern(page, x, y):
    pygame.draw.rect(page, GOLD, (x - 19, y - 22, 38, 44), border_radius=14)
    pygame.draw.rect(page, CREAM, (x - 6, y - 13, 12, 26), border_radius=6)
    for cap in (y - 28, y + 21):
        pygame.draw.rect(page, AMBER, (x - 10, cap, 20, 7), border_radius=2)


def boat(page, x, y, sail):
    for color, shape in (
        (CREAM, [(-2, -78), (-2, -16), (-36, -16)]),
        (SAILS[sail], [(3, -66), (3, -16), (34, -16)]),
        (AMBER, [(-40, -11), (40, -11), (28, 4), (-30, 4)]),
    ):
        pygame.draw.polygon(page, color, [(x + dx, y + dy) for dx, dy in shape])


def button(page, label, rect, primary):
    face, edge, ink = (GOLD, AMBER, INK) if primary else (SLATE, INK, CREAM)
    pygame.draw.rect(page, edge, rect, border_radius=16)
    pygame.draw.rect(page, face, (rect.x, rect.y, rect.width, rect.height - 5), border_radius=16)
    write(page, label, 38, rect.center, ink)
