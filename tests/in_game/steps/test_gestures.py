"""hold, release, pinch, scroll and pad, from the step to the game, as a Scene and as a Program."""

from contextlib import closing

import pytest

from harness.playing import Playing, Stopped
from harness.project.project import Project

DEVICES = """
[devices.phone]
size = [240, 520]

[devices.desktop]
size = [500, 400]
pointer = "mouse"

[devices.deck]
size = [400, 250]
kind = "handheld"
"""
GAME = """
import math
import pygame
from harness.viewport import Viewport

class Logger:
    def __init__(self):
        self.pads = [pygame.joystick.Joystick(n) for n in range(pygame.joystick.get_count())]
        self.fingers, self.gaps, self.moved = {}, [], 0

    def handle(self, event):
        size = pygame.display.get_window_size()
        name = pygame.event.event_name(event.type)
        if name.startswith("Finger"):
            self.fingers[event.finger_id] = event.x * size[0], event.y * size[1]
            if len(self.fingers) == 2:
                self.gaps.append(math.dist(*self.fingers.values()))
        if name == "FingerUp":
            at = Viewport.of((120, 200), size).to_design(self.fingers.pop(event.finger_id))
            print(f"up{event.finger_id}@{round(at[0], -1):.0f},{round(at[1], -1):.0f}")
        elif name in ("FingerDown", "MouseButtonDown", "JoyButtonDown", "JoyDeviceAdded"):
            print(f"{name}{getattr(event, 'button', '')}")
        elif name == "MouseWheel":
            print(f"wheel{event.x},{event.y}")
        elif name == "KeyDown":
            print(self.gaps and round(self.gaps[-1] / self.gaps[0], 1), self.moved)

    def update(self):
        self.moved += sum(pad.get_hat(0)[0] for pad in self.pads)

if __name__ == "__main__":
    pygame.init()
    pygame.display.set_mode()
    logger = Logger()
    while True:
        for event in pygame.event.get():
            logger.handle(event)
        logger.update()
        pygame.display.flip()
"""
SCENES = """
from logger import Logger

STICK = [Target("stick", (10, 150, 40, 40))]
as_program = Program("logger.py", design=(120, 200), frames=1, targets=STICK)

class AsScene(Tile):
    def setup(self):
        self.logger = Logger()
        self.handle = self.logger.handle

    def update(self, dt):
        self.logger.update()

    def targets(self):
        return STICK

padded_program, padded_scene = as_program.then(pad("b")), AsScene.then(pad("b"))
"""


@pytest.fixture(scope="module")
def launch(new_project):
    files = new_project().with_tiles()
    files.write("devices.toml", DEVICES)
    files.write("logger.py", GAME)
    files.scenes("loggers", SCENES)
    with closing(Project(files.root)) as project:
        yield lambda id, device: Playing(
            project.runner, project.scenes[id], project.devices[device]
        )


@pytest.fixture(params=["scene", "program"])
def kind(request):
    return request.param


def test_a_stick_is_held_while_another_finger_fires(launch, kind):
    game = launch(f"as_{kind}", "phone").hold("stick", to=(50, 140)).tap(100, 170).tap(100, 170)
    fired = "FingerDown up1@100,170"
    said = f"MouseButtonDown1 FingerDown {fired} {fired} up0@50,140"
    assert game.release("Stick").output.split() == said.split()


def test_release_lifts_the_finger_that_it_names_or_all_of_them(launch, kind):
    game = launch(f"as_{kind}", "phone").hold(10, 10).hold(20, 20).hold(30, 30).release(20, 20)
    assert game.release().output.split()[-3:] == ["up1@20,20", "up0@10,10", "up2@30,30"]
    with pytest.raises(Stopped, match=r"release\(1, 2\) has no .* only holds are at \(10, 10\)"):
        game.hold(10, 10).release(1, 2)


@pytest.mark.parametrize("device", ["phone", "desktop"])
@pytest.mark.parametrize(("place", "factor"), [((60, 100), 2), ((60, 100), 0.5), ((1, 100), 3)])
def test_a_pinch_changes_the_gap_by_its_factor(launch, kind, device, place, factor):
    said = launch(f"as_{kind}", device).pinch(place, factor).key("a").output.split()
    assert float(said[-2]) == factor
    assert said.count("MouseButtonDown1") == (device == "phone")


def test_the_wheel_turns_a_notch_at_a_time(launch, kind):
    said = launch(f"as_{kind}", "desktop").scroll("stick", x=1, y=-2).output.split()
    assert said == ["MouseButtonDown5", "wheel1,-1", "MouseButtonDown5", "wheel0,-1"]


def test_there_is_a_pad_on_a_handheld_or_for_a_scene_that_uses_it(launch, kind):
    assert launch(f"as_{kind}", "phone").wait().output == ""
    assert launch(f"as_{kind}", "deck").wait().output == "JoyDeviceAdded\n"
    assert launch(f"padded_{kind}", "phone").output == "JoyDeviceAdded\nJoyButtonDown1\n"


def test_a_test_that_turns_to_the_pad_has_had_one_from_the_launch(launch, kind):
    game = launch(f"as_{kind}", "desktop").tap(60, 100).pad("right", frames=7).key("a")
    assert game.output.splitlines() == ["JoyDeviceAdded", "MouseButtonDown1", "[] 7"]


def test_the_gate_gives_the_design_size_run_a_pad_and_notices_an_idle_one(project):
    project.with_tiles().write("devices.toml", DEVICES)
    project.scenes(
        "pads",
        """
        class Prompts(Button):
            def setup(self):
                self.button = (20, 70 + 40 * pygame.joystick.get_count(), 80, 50)

        class Pressed(Tile):
            def handle(self, event):
                if event.type == pygame.MOUSEBUTTONDOWN:
                    self.button = (20, 100, 80, 50)

        held = Pressed.then(hold(60, 90), release())
        idle = Pressed.then(pad("a"))
        """,
    )
    project.harness("update", "--device", "deck", status=1)
    failed = [cell["scene"] for cell in project.results()["cells"] if cell["status"] == "failed"]
    assert failed == ["idle"]
    assert project.codes()["idle/deck"] == ["baseline-missing", "step-failed"]
