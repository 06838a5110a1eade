"""Other people's code, unmodified."""

import runpy
import sys
from unittest import mock

import pygame
import pytest

from tests.in_game.fake_pygame.rig import Stop, boot, play, rgb, the_machine


def tap(at, frame):
    return {frame: lambda machine: machine.press(at), frame + 3: lambda machine: machine.release()}


def last_picture(module, frames, script=None, **options):
    play(lambda: runpy.run_module(module, run_name="__main__"), frames, script, **options)
    picture = rgb(the_machine().capture())
    assert len(set(picture)) > 20
    return picture


def test_aliens_repeats_exactly_and_answers_to_keys_and_the_seed():
    def run(script=None, seed=0):
        return hash(last_picture("pygame.examples.aliens", 60, script, seed=seed))

    assert run() == run()
    assert len({run(), run(seed=1), run({5: lambda machine: machine.key_down("left")})}) == 3


def test_a_pygame_menu_example_quits_from_its_button_through_the_hosts_scaling():
    def run(at):
        last_picture("pygame_menu.examples.simple", 15, tap(at, 5), size=(1200, 1000))

    run((600, 50))
    with mock.patch("os._exit", sys.exit), pytest.raises(SystemExit):
        run((600, 690))


def test_a_pygame_gui_form_takes_typing_and_a_tap():
    boot()
    import pygame_gui

    sent = []

    def game():
        surface, clock = pygame.display.set_mode((100, 150), pygame.SCALED), pygame.Clock()
        manager = pygame_gui.UIManager((100, 150))
        field = pygame_gui.elements.UITextEntryLine(pygame.Rect(0, 0, 100, 40), manager)
        pygame_gui.elements.UIButton(pygame.Rect(0, 100, 100, 40), "Send", manager)
        while True:
            for event in pygame.event.get():
                manager.process_events(event)
                if event.type == pygame_gui.UI_BUTTON_PRESSED:
                    sent.append(field.get_text())
                    raise Stop
            manager.update(clock.tick(60) / 1000)
            manager.draw_ui(surface)
            pygame.display.flip()

    typing = {8: lambda machine: machine.type("H"), 9: lambda machine: machine.type("i")}
    play(game, 30, tap((100, 40), 2) | typing | tap((100, 240), 12))
    assert sent == ["Hi"]


def test_only_a_font_from_the_system_is_noted():
    machine = boot()
    machine.open()
    pygame.font.SysFont(None, 12)
    assert not machine.used_sysfont
    pygame.font.SysFont("arial", 12)
    assert boot().used_sysfont
