"""A call that is left unpainted returns or raises just what pygame's own does."""

import inspect

import pygame
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.in_game.shortcuts import skip_pixels

one_of = st.sampled_from
numbers = st.integers(-12, 45) | one_of([2.7, -0.5])
places = st.tuples(numbers, numbers)
inner = st.tuples(*[st.integers(4, 16)] * 4)
boxes = inner | st.tuples(*[numbers] * 4) | st.tuples(places, places) | one_of([None, (1, 2, 3)])
colours = one_of(["red", "red", (0, 90, 200, 9), 0x010203, "nonsense", None])
clips = one_of([None, (3, 4, 30, 28)])
quick = settings(max_examples=300, derandomize=True, deadline=None)


def compare(skipping, native, clip, *args, **options):
    """Asserts equal results, and says whether the skipping call painted nothing."""
    results = []
    for call in (inspect.unwrap(native), skipping(inspect.unwrap(native))):
        window = pygame.Surface((40, 36))
        window.set_clip(clip)
        skip_pixels.skip_on(window)
        try:
            results.append(call(window, *args, **options))
        except Exception as error:
            results.append((type(error), str(error)))
    skip_pixels.paint(True)
    assert results[0] == results[1]
    return not any(window.get_buffer().raw)


def sprite(locked=False):
    image = pygame.Surface((24, 22))
    image.fill("white")
    if locked:
        image.lock()
    return image


@quick
@given(
    clips,
    places | boxes | inner.map(pygame.Rect),
    st.lists(boxes, max_size=1) | st.tuples(boxes, one_of([0, 1, 3, 6, 8, 99, None, 1.0])),
    st.booleans(),
)
def test_blit(clip, dest, more, locked):
    compare(skip_pixels._blit, pygame.Surface.blit, clip, sprite(locked), dest, *more)


@quick
@given(clips, colours, st.lists(boxes, max_size=1))
def test_fill(clip, colour, area):
    compare(skip_pixels._fill, pygame.Surface.fill, clip, colour, *area)


@quick
@given(clips, colours, boxes, st.lists(st.integers(-1, 7) | one_of([1.5, "2"]), max_size=3))
def test_rect(clip, colour, box, widths):
    compare(skip_pixels._rect, pygame.draw.rect, clip, colour, box, *widths)


def test_the_usual_calls_paint_nothing():
    assert compare(skip_pixels._blit, pygame.Surface.blit, None, sprite(), (30, 2), (1, 1, 20, 20))
    assert compare(skip_pixels._blit, pygame.Surface.blit, None, sprite(), (3, 2), None, 0)
    assert compare(skip_pixels._fill, pygame.Surface.fill, None, "red")
    assert compare(
        skip_pixels._rect, pygame.draw.rect, None, "red", (2, 2, 20, 20), border_radius=4
    )
