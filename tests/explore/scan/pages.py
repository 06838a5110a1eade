"""A game of pages and buttons, which each test of the crawl sets up in a line or two.

A page maps each label to the page that it opens, or to a function.
"""

import pygame

SIZE = (240, 320)
here, age, pages, keys = "Home", 0, {}, {}
window = font = None


def go(page):
    global here, age
    here, age = page, 0


def boxes():
    many = len(pages[here]) > 5
    return {
        name: pygame.Rect((10 + n % 4 * 56, 70 + n // 4 * 50, 50, 40) if many else row(n))
        for n, name in enumerate(pages[here])
    }


def row(n):
    return 40, 70 + 50 * n, 160, 40


def say(words, centre, colour="white"):
    image = font.render(words, True, colour)
    window.blit(image, image.get_rect(center=centre))


def label(name):
    return name


def draw():
    window.fill("navy")
    say(here, (120, 30))
    for name, box in boxes().items():
        pygame.draw.rect(window, "royalblue4", box)
        say(label(name), box.center)


def more():
    """Runs after each frame is drawn."""


def hits(box, at):
    return box.collidepoint(at)


def handle(event):
    to = None
    if event.type == pygame.MOUSEBUTTONDOWN:
        to = next((pages[here][n] for n, box in boxes().items() if hits(box, event.pos)), None)
    elif event.type == pygame.KEYDOWN:
        to = keys.get((here, event.key))
    if to:
        to() if callable(to) else go(to)


def run(mode=(SIZE, pygame.SCALED | pygame.FULLSCREEN), **own):
    global window, font, age
    pages.update(own)
    pygame.init()
    window, font = pygame.display.set_mode(*mode), pygame.font.Font(None, 24)
    while True:
        age += 1
        for event in pygame.event.get():
            handle(event)
        draw()
        more()
        pygame.display.flip()
