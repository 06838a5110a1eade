"""Handing an `Input` to the fake pygame, from which the game reads it in its next frame."""

from typing import assert_never

from harness.in_game.fake_pygame import FakePygame
from harness.protocol import inputs


def send_input(fake: FakePygame, input: inputs.Input | None) -> None:
    """Queue `input` for the game. None sends nothing."""
    match input:
        case None:
            pass
        case inputs.PointerMove(at):
            fake.move(at)
        case inputs.PointerDown(at, parts):
            fake.press(at, parts)
        case inputs.PointerUp():
            fake.release()
        case inputs.PointerFlick(at, parts):
            fake.flick(at, parts)
        case inputs.KeyDown(key):
            fake.key_down(key)
        case inputs.KeyUp(key):
            fake.key_up(key)
        case inputs.Character(text):
            fake.type(text)
        case _:
            assert_never(input)
