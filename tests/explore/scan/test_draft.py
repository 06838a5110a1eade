import random

import pytest

from harness.devices import Device
from harness.explore.scan.anchoring import Anchored
from harness.explore.scan.draft import Draft, Launch
from harness.explore.scan.launching import scene_id, ways_to_start
from harness.explore.scan.measuring import hit_box
from harness.targets import Target
from harness.viewport import Rect


def written(draft):
    scope = {}
    exec(draft.source(), scope)
    return scope[draft.id]


def test_the_file_declares_the_very_program_that_was_checked():
    targets = Target('say "hi"', (1, 2, 30, 40)), Target("añadir", center=(50.5, 60), radius=9)
    launch = Launch('it\'s "a"\\\n😀.py', cwd="..", args=("--size", "a b"))
    draft = Draft("title", launch, (480, 800), "fill", 60, targets=targets)
    assert vars(written(draft)) == vars(draft.program())


def test_anchored_targets_hold_on_a_screen_that_they_were_not_measured_on():
    def layout(width, height):
        return [
            Target("middle", (width // 2 - 100, int(height * 0.4), 200, 50)),
            Target("corner", (width - 90, height - 70, 80, height // 20)),
        ]

    screens = (1280, 720), (2400, 1200)
    anchored = Anchored.of(layout(*screens[0]), layout(*screens[1]), screens)
    draft = Draft("title", Launch("main.py"), targets=anchored)
    assert '"middle": (width / 2 - 100, height * 2 / 5, 200, 50),' in draft.source()
    screen = Device(size=(3440, 1440), scale=2).screen(None, "screen")
    for program in written(draft), draft.program():
        pixels = [screen.viewport.rect_to_device(t.rect) for t in program.targets(screen)]
        assert pixels == [target.rect for target in layout(3440, 1440)]


@pytest.mark.parametrize(
    ("name", "id"),
    [("Space Game", "space_game"), ("2048", "title"), ("class", "title"), ("con", "title")],
)
def test_any_scripts_name_gives_a_usable_id(name, id):
    assert scene_id(name) == id


def test_any_box_is_measured_exactly_whatever_the_guess():
    chance = random.Random(0)
    for _ in range(300):
        x, y = chance.randrange(790), chance.randrange(590)
        box = Rect(x, y, chance.randint(1, 800 - x), chance.randint(1, 600 - y))
        at = x + chance.randrange(box.width), y + chance.randrange(box.height)
        wrong = box._replace(width=box.width + 5), Rect(*at, 1, box.height + 9)
        assert hit_box(box.contains, at, wrong, (800, 600)) == box


def test_a_script_is_tried_from_each_folder_above_it_and_as_a_module(tmp_path):
    script = tmp_path / "src/game/__main__.py"
    script.parent.mkdir(parents=True)
    script.write_text("def draw():\n    screen.clear()\n")
    assert list(ways_to_start(script, [], tmp_path, tmp_path)) == [
        Launch(module="pgzero", cwd="src/game", args=("__main__.py",)),
        *(Launch("src/game/__main__.py", cwd=cwd) for cwd in (None, "src", ".")),
        Launch(module="game", cwd="src"),
        Launch(module="src.game", cwd="."),
    ]
