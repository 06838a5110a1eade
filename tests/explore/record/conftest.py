"""A person at the window of `harness play --record`, with SDL's dummy driver for a desktop."""

import pytest

GAME = """
import pygame

pygame.init()
window, clock = pygame.display.set_mode((240, 320)), pygame.time.Clock()
big, small = pygame.Font(None, 44), pygame.Font(None, 28)
MENUS = {
    "Studio": {},
    "Moths": {"Play": "Flight", "Options": "Options"},
    "Options": {"Rename": "Your name", "Back": "Moths"},
    "Your name": {"Done": "Options"},
    "Flight": {},
    "Game over": {"Menu": "Moths"},
}
SPLASH = 90
here, age, name, score, x = "Studio", 0, "", 0, 20


def go(screen):
    global here, age
    here, age = screen, 0


def write(font, text, at):
    label = font.render(text, True, "white")
    window.blit(label, label.get_rect(center=at))


while True:
    age += 1
    buttons = {t: pygame.Rect(40, 150 + 70 * row, 160, 50) for row, t in enumerate(MENUS[here])}
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            for text, rect in buttons.items():
                if rect.collidepoint(event.pos):
                    go(MENUS[here][text])
        elif event.type == pygame.TEXTINPUT and here == "Your name":
            name += event.text
        elif event.type == pygame.KEYDOWN and here == "Flight":
            score += event.key == pygame.K_SPACE and age % 40 < 4
    if here == "Studio" and age > SPLASH:
        go("Moths")
    if here == "Flight" and age > 150:
        go("Game over")
    window.fill("navy")
    if here == "Flight":
        pygame.draw.circle(window, "gold", (20 + age % 40 * 5, 200), 14)
    else:
        write(big, here, (120, 50))
    if here in ("Flight", "Game over"):
        write(small, f"Caught {score}", (120, 110))
    if here == "Your name" and name:
        write(small, name, (120, 110))
    for row, text in enumerate(MENUS[here]):
        write(small, text, pygame.draw.rect(window, "teal", (40, 150 + 70 * row, 160, 50)).center)
    pygame.display.flip()
    clock.tick(60)
"""
PERSON = """
import sys, types, pygame
from harness.cli import main
from harness.explore.record.scenes import SceneMaker

def idle(frames):
    yield from [[]] * frames

def click(x, y, frames=5):
    yield [pygame.Event(pygame.MOUSEMOTION, pos=(x, y), buttons=(0, 0, 0))]
    yield [pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)]
    yield from idle(frames - 1)
    yield [pygame.Event(pygame.MOUSEBUTTONUP, pos=(x, y), button=1)]

def press(name, frames=3):
    code = getattr(pygame, f"K_{name}")
    yield [pygame.Event(pygame.KEYDOWN, key=code)]
    yield from idle(frames - 1)
    yield [pygame.Event(pygame.KEYUP, key=code)]

def mark():
    yield from idle(20)
    yield from press("F6")

def interrupt():
    raise KeyboardInterrupt
    yield

frames = (frame for part in eval(f"[{sys.argv[1]}]") for frame in part)
pygame.event.get = lambda: next(frames, [pygame.Event(pygame.QUIT)])
pygame.Clock = lambda: types.SimpleNamespace(tick=lambda fps: None)
sys.exit(main(sys.argv[2:]))
"""


@pytest.fixture
def record(project):
    """Plays main.py as `doing` says, and gives what the command printed."""
    project.write("main.py", GAME)

    def record(doing, *arguments, status=0):
        command = arguments or ("play", "main.py", "--record")
        env = {"SDL_VIDEODRIVER": "dummy"}
        return project.python("-c", PERSON, doing, *command, status=status, env=env).stdout

    return record
