"""The screen shows what was presented. The areas and errors are those of pygame on X11."""

import pygame
import pytest

from harness.protocol.environment import UNPAINTED
from tests.in_game.fake_pygame.rig import DESIGN, SCREEN, boot, rgb, screen, spare_byte

WHOLE = [(0, 0, *SCREEN)]


def red_areas(machine):
    mask = pygame.mask.from_threshold(machine.window(), "red", (1, 1, 1))
    return [tuple(area) for area in mask.get_bounding_rects()]


def drawn_over(*mode, keep=True, **options):
    """A window that shows blue, and whose surface is red."""
    machine = boot(on_frame=lambda: None)
    if keep:
        machine.keep_presented()
    surface = pygame.display.set_mode(*mode, **options)
    surface.fill("blue")
    pygame.display.flip()
    surface.fill("red")
    return machine


def test_update_shows_only_its_rectangles_in_every_form():
    small = [(0, 0, 5, 6)]
    for arguments, shown in [
        ((), WHOLE),
        ((None,), []),
        (([],), []),
        ((0, 0, 5, 6), small),
        (((0, 0), (5, 6)), small),
        (([(0, 0), (5, 6)],), small),
        ((pygame.Rect(0, 0, 5, 6),), small),
        ((iter(small),), small),
        (([None, (0, 0, 5, 6), (20, 20, 3, 3)],), [*small, (20, 20, 3, 3)]),
        ((pygame.FRect(1.7, 1.7, 5.7, 6.7),), [(1, 1, 5, 6)]),
        (((20, 20, -5, -5),), []),
        (((-5, -5, 10, 10),), [(0, 0, 5, 5)]),
        (((-5, -5, 999, 999),), WHOLE),
    ]:
        machine = drawn_over()
        pygame.display.update(*arguments)
        assert (red_areas(machine), machine.guessed) == (shown, False), arguments


@pytest.mark.parametrize("arguments", [(5,), (1, 2), ("ab",), ([1, 2, 3],), ([(), (0, 0, 2, 2)],)])
def test_update_refuses_what_is_no_rectangle(arguments):
    drawn_over()
    with pytest.raises(ValueError, match="requires a"):
        pygame.display.update(*arguments)


@pytest.mark.parametrize("options", [{"flags": pygame.SCALED}, {"vsync": 1}])
def test_a_window_with_a_renderer_is_always_shown_whole(options):
    machine = drawn_over(DESIGN, **options)
    pygame.display.update(None)
    assert red_areas(machine) == [(0, 0, *DESIGN)]


def test_a_resized_window_is_black_but_for_what_is_updated():
    machine = drawn_over(SCREEN, pygame.RESIZABLE, keep=False)
    machine.resize(screen((300, 200)))
    pygame.event.pump()
    pygame.display.get_surface().fill("red")
    assert not any(rgb(machine.capture()))
    pygame.display.update(1, 2, 3, 4)
    assert (red_areas(machine), machine.guessed) == ([(1, 2, 3, 4)], False)
    assert [spare_byte(machine.window(), (n, 2)) == UNPAINTED for n in (0, 1)] == [True, False]


def test_a_flip_is_not_copied_until_a_picture_has_had_to_be_guessed():
    machine = drawn_over(keep=False)
    pygame.display.update(0, 0, 5, 5)
    assert not machine.guessed
    assert machine.window() is pygame.display.get_surface()
    assert machine.guessed


def test_a_copy_has_every_byte_whatever_the_surfaces_settings():
    machine = drawn_over()
    surface = pygame.display.get_surface()
    machine.mark_unpainted()
    surface.fill((9, 8, 7), (0, 0, 50, 50))
    surface.set_alpha(40)
    surface.set_clip(0, 0, 1, 1)
    pygame.display.flip()
    assert machine.window() is not surface
    assert machine.window().get_buffer().raw == surface.get_buffer().raw
