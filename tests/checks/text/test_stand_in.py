"""A bare label in the stand-in for a system font is not failed for that font's width."""

import pytest

GAME = """
import pygame
pygame.init()
window, font, taps = pygame.display.set_mode((240, 160), pygame.SCALED), {font}, 0
label = font.render("Continue", True, "white")
place = label.get_rect(topleft=({left}, 80))
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            taps += {area}.collidepoint(event.pos)
    window.fill("navy")
    window.blit(label, place)
    window.blit(font.render(str(taps), True, "white"), (20, 20))
    pygame.display.flip()
"""
SYSTEM, OWN = "pygame.font.SysFont('arial', 24)", "pygame.font.Font(None, 35)"
NARROW = "place.move_to(width=0.8 * place.width)"


@pytest.mark.parametrize(
    ("font", "left", "area", "code", "severity"),
    [
        (SYSTEM, 40, NARROW, "tap-missed", "warning"),
        (OWN, 40, NARROW, "tap-missed", "error"),
        (SYSTEM, 40, "place.move(-20, 0)", "tap-missed", "error"),
        (SYSTEM, 122, "place", "target-unsafe", "warning"),
        (OWN, 122, "place", "target-unsafe", "error"),
    ],
    ids=["narrower", "narrower in its own font", "displaced", "in an inset", "there in its own"],
)
def test_only_its_width_is_in_doubt(project, bench, font, left, area, code, severity):
    project.write("main.py", GAME.format(font=font, left=left, area=area))
    scene = "a = Program('main.py', design=(240, 160), frames=1, targets=['Continue'])"
    project.write("scenes/a.py", f"from harness import *\n{scene}")
    phone = "size = [480, 320]\nscale = 1\ninsets = [0, 80, 0, 0]"
    project.write("devices.toml", f"[devices.phone]\n{phone}")
    [cell] = bench.check(baselines=False)
    assert {one.code: one.severity for one in cell.findings}[code] == severity


PAIR = """
import pygame
pygame.init()
window, font = pygame.display.set_mode((240, 160), pygame.SCALED), {font}
while True:
    pygame.event.get()
    window.fill("navy")
    first = window.blit(font.render("Resume", True, "white"), (10, 80))
    window.blit(font.render("Restart", True, "white"), (first.right - {shared}, 80))
    pygame.display.flip()
"""


@pytest.mark.parametrize(
    ("font", "shared", "severity"),
    [(SYSTEM, 12, "warning"), (SYSTEM, 60, "error"), (OWN, 12, "error")],
)
def test_two_labels_that_meet(project, bench, font, shared, severity):
    project.write("main.py", PAIR.format(font=font, shared=shared))
    scene = "a = Program('main.py', design=(240, 160), frames=1, targets=['Resume', 'Restart'])"
    project.write("scenes/a.py", f"from harness import *\n{scene}")
    project.write("devices.toml", "[devices.phone]\nsize = [480, 320]")
    [cell] = bench.check(baselines=False)
    assert {one.code: one.severity for one in cell.findings}["target-overlap"] == severity
