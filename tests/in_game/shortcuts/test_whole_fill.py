"""Filling in bands gives what pygame's own `fill` does."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.in_game.shortcuts import whole_fill

SIZE = 37, 41
one_of = st.sampled_from
PREPARATIONS = {
    "clipped": lambda surface: surface.set_clip(3, 4, 9, 9),
    "faded": lambda surface: surface.set_alpha(99),
    "keyed": lambda surface: surface.set_colorkey("red"),
    "compressed": lambda surface: surface.set_colorkey("red", pygame.RLEACCEL),
    "locked": lambda surface: surface.lock(),
}
FORMATS = [(0, 32), (pygame.SRCALPHA, 32), (0, 24), (0, 8), (0, 32, (0xFF, 0xFF00, 0xFF0000, 0))]
COLOURS = ["red", (0, 90, 200), (9, 200, 9, 99), 0x7F010203, -1, "nonsense", None, (1, 2)]


@pytest.fixture(scope="module", autouse=True)
def _any_size():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(whole_fill, "_LEAST_PIXELS", 0)
        yield


def outcome(fill, format, preparations, inside, args):
    whole = pygame.Surface(SIZE, *format)
    pygame.draw.circle(whole, (200, 100, 50), (15, 15), 12)
    surface = whole.subsurface(2, 2, 30, 30) if inside else whole
    for name in preparations:
        PREPARATIONS[name](surface)
    try:
        result = fill(surface, *args)
    except Exception as error:
        result = type(error), str(error)
    return result, whole.get_buffer().raw, surface.get_flags()


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    one_of(FORMATS + FORMATS[:1] * 4),
    st.lists(one_of(list(PREPARATIONS)), max_size=2),
    one_of([False, False, True]),
    st.tuples(one_of(COLOURS)) | st.tuples(one_of(COLOURS), st.just((1, 1, 9, 9))) | st.just(()),
)
def test_the_same_bytes_results_and_errors(format, preparations, inside, args):
    case = format, preparations, inside, args
    assert outcome(whole_fill.fill, *case) == outcome(whole_fill._fill, *case)


def test_a_plain_surface_takes_the_shortcut(monkeypatch):
    banded = []
    monkeypatch.setattr(whole_fill, "fill_in_bands", lambda _, colour: banded.append(colour))
    whole_fill.fill(pygame.Surface(SIZE, 0, 32), "red")
    assert banded == ["red"]
