from types import SimpleNamespace

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Event

from harness.canvas import Camera, Canvas

DESIGN, PHONE = (100, 200), (200, 600)
"""Under `fit` the scale is 2, with bars of 100 pixels above and below."""


def click(x, y, button=1, touch=False):
    return Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=button, touch=touch)


def drawn(paint, size=PHONE, design=DESIGN, policy="fit", screen=None):
    canvas = Canvas(design, policy)
    with canvas.frame(pygame.Surface(size), screen) as pen:
        paint(pen)
    return canvas


def play(pen):
    pen.target("play", (10, 20, 30, 40))


@pytest.mark.parametrize(
    ("pixel", "answer"),
    [
        ((20, 140), "play"),
        ((79, 219), "play"),
        ((19, 140), None),
        ((20, 139), None),
        ((80, 219), None),
        ((79, 220), None),
    ],
)
def test_a_target_answers_up_to_its_last_pixel(pixel, answer):
    assert drawn(play).hit(click(*pixel)) == answer


@pytest.mark.parametrize(("touch", "touch_id"), [(True, 1), (False, -1)], ids=["finger", "mouse"])
def test_a_press_and_its_twin_count_once(touch, touch_id):
    finger = {"x": 50.5 / 200, "y": 180.5 / 600, "touch_id": touch_id}
    events = [
        Event(pygame.MOUSEMOTION, pos=(50, 180), touch=touch),
        click(50, 180, touch=touch),
        Event(pygame.FINGERDOWN, finger),
        Event(pygame.MOUSEBUTTONUP, pos=(50, 180), button=1, touch=touch),
        Event(pygame.FINGERUP, finger),
        Event(pygame.KEYDOWN, key=pygame.K_SPACE),
    ]
    assert list(filter(None, map(drawn(play).hit, events))) == ["play"]


@pytest.mark.parametrize("button", [pygame.BUTTON_RIGHT, pygame.BUTTON_WHEELDOWN])
def test_other_mouse_buttons_press_nothing(button):
    assert drawn(play).hit(click(50, 180, button)) is None


@pytest.mark.parametrize(("policy", "answer"), [("fit", None), ("expand", "tall")])
def test_margins_answer_but_bars_do_not(policy, answer):
    canvas = drawn(lambda pen: pen.target("tall", (0, -40, 100, 80)), policy=policy)
    assert canvas.hit(click(50, 99)) == answer
    assert canvas.hit(click(50, 100)) == "tall"


def test_the_topmost_target_wins_and_slop_only_takes_what_is_left():
    def paint(pen):
        pen.target("under", (0, 0, 50, 50))
        pen.target("over", center=(50, 25), radius=10, slop=5)

    canvas = drawn(paint)
    answers = [canvas.hit(click(2 * x, 150)) for x in (37, 45, 63, 66)]
    assert answers == ["under", "over", "over", None]


def test_targets_last_one_frame():
    canvas = drawn(play)
    with canvas.frame(pygame.Surface(PHONE)):
        pass
    assert canvas.hit(click(50, 180)) is None


@pytest.mark.parametrize(
    "event",
    [Event(pygame.VIDEORESIZE, size=(400, 200)), Event(pygame.WINDOWSIZECHANGED, x=400, y=200)],
)
def test_targets_and_their_anchors_follow_a_resize_before_the_next_frame(event):
    def paint(pen):
        play(pen)
        pen.at("topright").target("pause", (-20, 0, 20, 20))

    canvas = drawn(paint, policy="expand")
    canvas.hit(event)
    answers = [canvas.hit(click(*pixel)) for pixel in [(175, 40), (390, 10), (50, 180), (190, 10)]]
    assert answers == ["play", "pause", None, None]


def test_a_minimised_window_changes_nothing():
    canvas = drawn(play)
    canvas.hit(Event(pygame.VIDEORESIZE, size=(0, 0)))
    assert canvas.hit(click(50, 180)) == "play"


def test_targets_of_the_other_design_space_stop_answering():
    canvas = drawn(play, design=[DESIGN, DESIGN[::-1]])
    canvas.resize((200, 100))
    assert canvas.layout.stage.size == (200, 100)
    assert canvas.hit(click(25, 40)) is None


def test_the_screen_policy_works_in_points():
    screen = SimpleNamespace(scale=2, safe_area=(0, 0, *PHONE))
    canvas = drawn(play, design=None, policy="screen", screen=screen)
    assert canvas.point(click(50, 80)) == (25.25, 40.25)
    assert canvas.hit(click(50, 80)) == "play"


def test_a_tap_goes_to_the_world_as_it_was_shown():
    camera = Camera(position=(500, 500))
    canvas = drawn(lambda pen: pen.through(camera).target("buoy", center=(500, 500), radius=5))
    camera.position = (900, 500)
    assert canvas.hit(click(100, 300)) == "buoy"
    assert canvas.point(click(100, 300), camera) == (900.25, 500.25)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    size=st.tuples(st.integers(200, 400), st.integers(200, 400)),
    policy=st.sampled_from(["fit", "fill", "stretch", "integer", "expand"]),
    sampling=st.sampled_from(["point", "crisp"]),
    zoom=st.floats(1, 1.5),
    angle=st.floats(-360, 360),
)
def test_what_answers_is_what_was_drawn(size, policy, sampling, zoom, angle):
    surface, canvas = pygame.Surface(size), Canvas((200, 200), policy, sampling=sampling)
    with canvas.frame(surface) as pen:
        world = pen.through(Camera((300, 40), zoom, angle))
        world.rect("blue", (287, 27, 46, 26))
        world.rect("red", (293, 33, 34, 14))
        world.target("raft", (290, 30, 40, 20))
    answers = {}
    for pixel in ((x, y) for x in range(0, size[0], 9) for y in range(0, size[1], 9)):
        answers.setdefault(tuple(surface.get_at(pixel))[:3], set()).add(canvas.hit(click(*pixel)))
    assert answers[255, 0, 0] == {"raft"}
    assert answers[0, 0, 0] == {None}
