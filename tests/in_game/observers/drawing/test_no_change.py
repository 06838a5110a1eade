"""Watching changes nothing that a game can notice, and holds on to little."""

import gc
import pickle
import subprocess
import sys
import tracemalloc
import weakref

import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness.in_game.observers import drawing
from harness.in_game.observers.drawing import replay, sheets
from tests.in_game.observers.drawing import calls
from tests.in_game.observers.drawing.looking import clear, disc, names

one_of = st.sampled_from
surface = one_of([f"#{number}" for number in range(calls.SURFACES)])
number = st.integers(-4, 14)
point = st.tuples(number, number) | st.tuples(number.map(lambda n: n + 0.5), number)
rect = st.tuples(number, number, number, number)
size = st.tuples(st.integers(1, 20), st.integers(1, 20))
colour = one_of(["red", (0, 90, 200), (9, 200, 9, 99), (0, 0, 0, 0), 7])
flags = one_of([0, 0, pygame.BLEND_ADD, pygame.BLEND_RGBA_MULT, pygame.BLEND_PREMULTIPLIED])
words = one_of(["Hi", "", " ", "a\nb", b"x", "設", "\u200d", None])
pairs = st.lists(st.tuples(surface, point | st.just("nowhere")), max_size=3)
blits = pairs | st.fixed_dictionaries({"each": pairs})
angle, yes = one_of([0, 30, 90]), st.booleans()

SIGNATURES = {
    "#.blit": {"source": surface, "dest": point, "area": rect | st.none(), "special_flags": flags},
    "#.blits": {"blit_sequence": blits, "doreturn": yes},
    "#.fblits": {"blit_sequence": blits, "special_flags": flags},
    "#.fill": {"color": colour, "rect": rect, "special_flags": flags},
    "#.scroll": {"dx": number, "dy": number},
    "#.set_clip": {"rect": rect},
    "#.set_alpha": {"value": one_of([None, 0, 99, 255])},
    "#.set_colorkey": {"color": colour | st.none()},
    "#.copy": {},
    "#.convert": {},
    "#.convert_alpha": {},
    "#.premul_alpha": {},
    "draw.rect": {"surface": surface, "color": colour, "rect": rect, "width": number},
    "draw.circle": {"surface": surface, "color": colour, "center": point, "radius": number},
    "draw.line": {"surface": surface, "color": colour, "start_pos": point, "end_pos": point},
    "gfxdraw.box": {"surface": surface, "rect": rect, "color": colour},
    "transform.scale": {"surface": surface, "size": size},
    "transform.rotate": {"surface": surface, "angle": angle},
    "transform.flip": {"surface": surface, "flip_x": yes, "flip_y": yes},
    "font.render": {"text": words, "antialias": yes, "color": colour, "bgcolor": colour},
    "free.render": {"text": words, "fgcolor": colour},
    "free.render_to": {"surf": surface, "dest": point, "text": words, "fgcolor": colour},
}


@st.composite
def call(draw):
    """Some arguments go by keyword. Now and then one is left out, or is nonsense."""
    name = draw(one_of([*SIGNATURES, *["#.blit"] * 5]))
    values = [(key, draw(value)) for key, value in SIGNATURES[name].items()]
    values = values[: len(values) - draw(one_of([0, 0, 0, 1, 2, 2]))]
    if values and draw(st.integers(0, 9)) == 9:
        values[-1] = values[-1][0], "nonsense"
    by_place = len(values) - draw(one_of([0, 0, 0, 1, len(values)]))
    args = [value for _, value in values[:by_place]]
    return name.replace("#", draw(surface)), args, dict(values[by_place:])


@pytest.fixture(scope="module")
def plain_pygame():
    command, pipe = [sys.executable, calls.__file__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process:

        def run(program):
            pickle.dump(program, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)

        yield run


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(call(), min_size=8, max_size=20), st.sets(st.integers(0, 19)))
def test_the_same_pixels_results_and_errors_as_plain_pygame(
    plain_pygame, monkeypatch, program, off
):
    monkeypatch.setattr(sheets, "_BUSY", 1)

    def between(number, surfaces):
        drawing.watch(number not in off)
        if number % 3 == 2:
            drawing.read(surfaces[number % calls.SURFACES], text_only=bool(number % 2))

    assert calls.run(program, between) == plain_pygame(program)


def test_surfaces_die_when_they_would(page, font):
    gc.collect()
    known, text = len(sheets.by_address), font.render("Play", True, "white")
    made = [
        text,
        pygame.transform.scale(text, (50, 20), clear((50, 20))),
        text.subsurface(0, 0, 9, 9),
    ]
    page.blits([(surface, (0, 0)) for surface in made[:1]])
    for surface in made:
        page.blit(surface, (0, 50))
    alive = [weakref.ref(surface) for surface in made]
    del text, made, surface
    assert [surface() for surface in alive] == [None] * 3
    assert len(sheets.by_address) == known
    assert "Play" in names(page)


def test_a_function_kept_on_a_class_is_not_bound(word):
    class Kit:
        scale = pygame.transform.scale

    assert Kit().scale(word, (5, 5)).size == (5, 5)


def test_only_busy_frames_go_unwatched_while_off(page, word, font):
    blit, dot, panel = page.blit, disc((4, 4), "red"), clear((60, 30))

    def frame():
        page.fill("navy")
        for x in range(150):
            blit(dot, (x, 100))
        panel.blit(word, (0, 0))
        blit(panel, (0, 0))
        return names(page), drawing.read(page).unseen

    drawing.watch(False)
    assert frame() == (["Play"], set())
    assert frame() == frame() == ([], {"unwatched"})
    assert (names(panel), drawing.read(page.copy()).unseen) == (["Play"], {"unwatched"})
    drawing.watch(True)
    assert frame() == (["Play"], set())


def test_memory_is_bounded_in_a_game_that_never_clears(page, word, monkeypatch):
    monkeypatch.setattr(sheets, "_HEAVIEST", 1_000)
    monkeypatch.setattr(replay, "MOST_MARKS", 100)
    page.blit(word, (0, 135))

    def most_memory(count):
        tracemalloc.start()
        for step in range(count):
            page.blit(disc((2, 2), "red"), (step * 3 % 198, step // 66 * 3 % 120))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert most_memory(2_400) < 1.5 * most_memory(600)
    assert (names(page), drawing.read(page).unseen) == (["Play"], {"too-many"})


def test_a_heavy_frame_is_not_worked_out_until_it_is_listed(page, word, monkeypatch):
    monkeypatch.setattr(sheets, "_HEAVIEST", 50)
    replays, real = [], replay.replay
    monkeypatch.setattr(replay, "replay", lambda *args: replays.append(0) or real(*args))
    sprites, shown = [disc((9, 9), "red") for _ in range(40)], drawing.ShownItems()
    for sprite in sprites:
        page.blit(sprite, (0, 0))
    replays.clear()
    for left in range(3):
        page.fill("navy")
        page.blit(word, (0, 135))
        page.blits([(sprite, (left + 4 * number, 0)) for number, sprite in enumerate(sprites)])
        shown.present(page)

    assert not replays
    assert names(shown) == ["Play"]


def test_a_surface_that_is_fed_back_into_itself(page, word):
    page.blit(word, (50, 50))
    for _ in range(600):
        page = pygame.transform.flip(page, True, False)
        word = pygame.transform.flip(word, True, False)
    page.blit(word, (50, 100))
    assert names(page) == ["Play", "Play"]
