import random

import pygame

from harness.in_game.huge_pages import take_pages


def test_a_window_keeps_its_pixels_when_its_pages_are_taken():
    window = pygame.Surface((1179, 1500), 0, 32)
    pixels = random.Random(0).randbytes(window.get_pitch() * 1500)
    window.get_buffer().write(pixels)

    take_pages(window)

    assert window.get_buffer().raw == pixels
