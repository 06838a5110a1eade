"""`harness play`, with SDL's dummy driver standing in for the desktop."""

from contextlib import ExitStack, closing

import pygame
import pytest

from harness.explore.play import Player, PlayWindow
from harness.explore.play.session import scene_session
from harness.explore.play.window import STRIP

DEVICES = """
    [devices.phone]
    size = [400, 800]
    scale = 2

    [devices.desktop]
    size = [300, 200]
    pointer = "mouse"
"""
SCENE = """
    import pygame
    from harness import Scene
    from harness.canvas import Canvas

    class Lamp(Scene):
        design, policy = (100, 100), "fit"

        def setup(self):
            self.canvas, self.colour = Canvas(self.design, bars="blue"), "red"

        def draw(self, surface):
            with self.canvas.frame(surface, self.screen) as pen:
                pen.fill(self.colour)
                pen.target("switch", (60, 60, 20, 20))

        def handle(self, event):
            if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.FINGERDOWN):
                print(pygame.event.event_name(event.type), getattr(event, "unicode", ""))
            if event.type == pygame.KEYDOWN and event.key == pygame.K_x:
                raise KeyError("the fuse")
            if name := self.canvas.hit(event):
                self.colour = "green"
            return name
"""
GAME = """
    import pygame

    pygame.init()
    window = pygame.display.set_mode((0, 0), pygame.RESIZABLE)
    while not pygame.event.get(pygame.KEYDOWN):
        pygame.display.get_surface().fill("green" if pygame.mouse.get_pressed()[0] else "red")
        pygame.display.flip()
"""


class Desk:
    """Somebody at the window."""

    def __init__(self, player):
        self.player, self.session, self.native = player, player.session, player.window.native
        player.window.fit(self.session.device)
        self.wait()

    def wait(self):
        assert self.player.step()
        assert self.player.step()

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.wait()

    def key(self, key):
        self.send(pygame.KEYDOWN, key=key)
        self.send(pygame.KEYUP, key=key)

    def click(self, *point):
        self.send(pygame.MOUSEBUTTONDOWN, pos=point, button=1)
        self.send(pygame.MOUSEBUTTONUP, pos=point, button=1)

    def drag_to(self, width, height):
        self.native.size = width, height + STRIP
        self.wait()

    def sees(self, colour, *point):
        seen = self.native.get_surface().get_at(point)
        return all(abs(a - b) <= 3 for a, b in zip(seen, pygame.Color(colour), strict=True))

    @property
    def screen(self):
        return self.session.game.view.screen.size


@pytest.fixture
def play(project, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    project.write("devices.toml", DEVICES)
    project.write("scenes/lamp.py", SCENE)
    with ExitStack() as stack:

        def play(scene="lamp", device=None):
            session = stack.enter_context(closing(scene_session(project.root, scene, device)))
            return Desk(Player(session, stack.enter_context(closing(PlayWindow()))))

        yield play


def test_a_click_reaches_the_scene_as_a_touch_at_the_same_place(play, capsys):
    desk = play()
    assert desk.native.size == (200, 400 + STRIP)
    assert desk.sees("blue", 100, 90)
    desk.click(110, 240)
    assert desk.sees("red", 100, 200)
    desk.click(140, 240)
    assert desk.sees("green", 100, 200)
    printed = capsys.readouterr().out
    assert (printed.count("FingerDown"), printed.count("activated switch")) == (2, 1)


def test_resizing_changes_the_screen_under_the_running_scene(play):
    desk = play()
    desk.click(140, 240)
    desk.drag_to(400, 200)
    assert desk.screen == (800, 400)
    assert desk.sees("blue", 90, 100)
    assert desk.sees("green", 110, 100)
    desk.click(240, 140)
    assert desk.session.game.view.activated == ("switch", "switch")
    desk.drag_to(200, 400)
    assert desk.screen == (400, 800)


def test_rotating_keeps_the_scene_running(play):
    desk = play()
    desk.click(140, 240)
    desk.key(pygame.K_F3)
    assert (desk.screen, desk.native.size) == ((800, 400), (400, 200 + STRIP))
    assert desk.sees("green", 200, 100)


def test_the_devices_go_round_and_only_a_mouse_hovers(play, capsys):
    desk = play()
    for key, screen, hovers in [
        (pygame.K_F2, (300, 200), True),
        (pygame.K_F2, (400, 800), False),
        (pygame.K_F1, (300, 200), True),
    ]:
        desk.key(key)
        desk.send(pygame.MOUSEMOTION, pos=(50, 50), buttons=(0, 0, 0))
        assert (desk.screen, "MouseMotion" in capsys.readouterr().out) == (screen, hovers)
    assert desk.native.title == "lamp on desktop  300x200"


def test_a_device_larger_than_the_desktop_is_shrunk_and_keeps_its_own_size(play):
    desk = play(device="desktop-1080p")
    assert desk.screen == (1920, 1080)
    assert desk.native.size[0] < pygame.display.get_desktop_sizes()[0][0]


def test_keys_reach_the_scene_but_the_windows_own_do_not(play, capsys):
    desk = play()
    desk.key(pygame.K_a)
    desk.key(pygame.K_F4)
    assert capsys.readouterr().out == "KeyDown a\n"


def test_outlines_change_colour_where_a_rule_is_broken(play):
    desk = play()
    desk.drag_to(300, 300)
    assert desk.sees("red", 210, 180)
    desk.key(pygame.K_F4)
    assert desk.sees("white", 210, 180)
    desk.drag_to(200, 200)
    assert [(f.code, f.severity) for f in desk.session.findings()] == [("target-small", "warning")]
    assert desk.sees("#f0c442", 140, 120)


def test_the_window_outlives_a_crash_and_a_broken_file_and_reloads_the_fix(play, project, capsys):
    desk = play()
    desk.key(pygame.K_x)
    assert 'raise KeyError("the fuse")' in capsys.readouterr().out
    project.edit("scenes/lamp.py", '"red"', '"yellow')
    desk.key(pygame.K_F5)
    assert "SyntaxError" in capsys.readouterr().out
    project.edit("scenes/lamp.py", '"yellow', '"yellow"')
    desk.key(pygame.K_F5)
    assert desk.sees("yellow", 100, 200)


def test_a_program_plays_until_it_quits(play, project, capsys):
    project.write("game.py", GAME)
    project.write(
        "scenes/a.py", "import harness\ngame = harness.Program('game.py', policy='screen')"
    )
    desk = play("game")
    desk.drag_to(300, 300)
    assert desk.sees("red", 290, 290)
    desk.send(pygame.MOUSEBUTTONDOWN, pos=(9, 9), button=1)
    assert desk.sees("green", 290, 290)
    desk.key(pygame.K_q)
    assert capsys.readouterr().out == "Stopped: exited with status 0\n"


def test_the_command_runs_until_its_window_is_closed(project):
    script = """if True:
        import sys, pygame
        from harness.cli import main
        events = iter([[], [pygame.Event(pygame.KEYDOWN, key=97)], [pygame.Event(pygame.QUIT)]])
        pygame.event.get = lambda: next(events)
        sys.exit(main(["play", "lamp", "--device", "pixel-8"]))
    """
    project.write("scenes/lamp.py", SCENE)
    done = project.python("-c", script, status=0, env={"SDL_VIDEODRIVER": "dummy"})
    assert done.stdout.endswith("KeyDown a\n")


def test_a_display_that_cannot_be_opened_is_named_as_the_cause(project):
    done = project.with_menu().harness("play", "main_menu", status=2, env={"SDL_VIDEODRIVER": "no"})
    assert "cannot open a window" in done.stdout
