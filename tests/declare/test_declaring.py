"""What scene files declare, and what is said when they cannot."""

import sys
from contextlib import closing

import pytest

from harness import Allow, Program, Scene, Target, drag, key, resize, rotate, tap, wait
from harness.declare.settings import Settings
from harness.declare.validation import declare
from harness.project.project import Project
from harness.support.errors import UsageError


def scenes_of(project):
    with closing(Project(project.root)) as opened:
        return {id: scene.file for id, scene in opened.scenes.items()}


def test_ids_come_from_class_and_variable_names(project):
    project.with_tiles().write("game.py", "from harness import Scene\nclass Base(Scene): pass")
    project.scenes(
        "menus/main",
        """
        from game import Base

        class Themed(Base):
            design = (120, 200)

        class HUDOverlay(Themed):
            def draw(self, surface): pass

        class _Hidden(Tile): pass

        paused = HUDOverlay.then(key("p"))
        écran = Program("game.py", design=(120, 200))
        """,
    )
    project.scenes("also", "from scenes.menus.main import écran\nnext_up = écran.then(wait())")
    assert scenes_of(project) == {
        "next_up": "scenes/also.py",
        **dict.fromkeys(("hud_overlay", "paused", "écran"), "scenes/menus/main.py"),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("class Shop(Tile): pass", "the scene id 'shop' is taken"),
        ("SHOP = Program(module='x', design=(9, 9))", "whatever its letter case"),
        ("globals()['x/../../y'] = Program(module='x', design=(9, 9))", "cannot be an id"),
        ("import os; os.abort()", "bad.py cannot be loaded"),
        ("raise SystemExit(0)", "bad.py cannot be loaded: exited with status 0"),
        ("class A(Tile): allow = [Allow('distorted', 'why', device='tal')]", "mean 'tall'"),
    ],
)
def test_a_file_that_cannot_be_used_is_named(recorded, text, message):
    recorded.scenes("bad", text)
    with pytest.raises(UsageError, match=r"bad\.py") as error:
        scenes_of(recorded)
    assert message in str(error.value)


def test_a_file_that_cannot_load_is_tried_once_and_stops_the_run(recorded):
    recorded.scenes("bad", "import no_such_module")
    said = recorded.harness("check", "--scene", "menu", status=2).stdout
    assert "bad.py cannot be loaded: ModuleNotFoundError" in said
    with closing(Project(recorded.root)) as opened:
        with pytest.raises(UsageError) as first:
            opened.cells()
        with pytest.raises(UsageError) as second:
            opened.cells()
    assert second.value is first.value


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"policy": "fitt"}, "unknown policy 'fitt'; did you mean 'fit'?"),
        ({"design": None}, "policy 'fit' needs a design size"),
        ({"design": "480x800"}, "design must be two positive whole numbers"),
        ({"design": [(9, 9), (9, 10**6)]}, "the design 9x1000000 is past the limit"),
        ({"orientations": "Both"}, "orientations: unknown value 'Both'; did you mean 'both'?"),
        ({"frames": 10**9}, "frames: Expected `int` <= 100000"),
        ({"steps": rotate()}, "steps must be a list"),
        ({"steps": (step for step in [wait()])}, "steps must be a list"),
        ({"_overrides": {"frame": 3}}, "unknown key 'frame'; did you mean 'frames'?"),
    ],
)
def test_a_mistake_names_the_file_the_scene_and_the_cause(tmp_path, members, message):
    scene = type("Menu", (Scene,), {"design": (480, 800)} | members)
    with pytest.raises(UsageError, match=r"menu\.py: Menu: ") as error:
        declare(tmp_path, "menu", "scenes/menu.py", "Menu", scene, Settings())
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Program(), "either a script's path or module="),
        (lambda: Program("a.py", args="--level 3"), "args must be a list"),
        (lambda: Program("a.py", steps=rotate()), "steps must be a list"),
        (lambda: Program("a.py").then([wait()]), "steps must be a list"),
        (lambda: Program("a.py", targets=Target("a", (0, 0, 9, 9))), "targets must be a list"),
        (lambda: tap(240), "a target's name or an .x, y. point"),
        (lambda: drag("a", (1, float("nan"))), "a target's name or an .x, y. point"),
        (lambda: wait(0.5), "frames must be a whole number"),
        (lambda: key("a", frames=0), "frames must be a whole number from 1"),
        (lambda: resize(800), "two positive whole numbers"),
        (lambda: resize(10**6, 10), "past the limit"),
    ],
)
def test_a_mistaken_call_is_refused_where_it_is_made(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_next_screen_keeps_the_settings_but_not_what_belongs_to_a_screen(tmp_path):
    everywhere, here = Allow("distorted", "it is meant"), Allow("target-small", "it is a link")
    title = Program(module="game", design=(9, 9), seed=7, masks=[(0, 0, 1, 1)], allow=[here])
    first, second = (
        declare(tmp_path, "id", "", "id", program, Settings(fps=30, allow=(everywhere,))).settings
        for program in (title, title.then(wait(), timeout=5))
    )
    assert first == Settings(fps=30, seed=7, masks=((0, 0, 1, 1),), allow=(everywhere, here))
    assert second == Settings(fps=30, seed=7, timeout=5, allow=(everywhere,))


def test_a_subclass_of_a_later_screen_can_change_its_settings(tmp_path):
    class Later(Scene.then(wait(), design=(9, 9), seed=1, fps=30)):
        seed = 2

    scene = declare(tmp_path, "later", "", "Later", Later, Settings())
    assert scene.settings == Settings(seed=2, fps=30)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("devices", "scenes"),
    [
        ("[devices.wall]\nsize = [100000, 100000]", "class A(Tile): pass"),
        ("", "class A(Tile): design = (100000, 100000)"),
        (
            "".join(f"[devices.d{number}]\nsize = [9, 9]\n" for number in range(400)),
            "globals().update({f's{n}': Program(module='x', design=(9, 9)) for n in range(400)})",
        ),
    ],
    ids=["screen", "design", "cells"],
)
def test_a_size_past_a_limit_is_refused_within_little_memory(project, devices, scenes):
    project.with_tiles().write("devices.toml", devices)
    project.scenes("big", scenes)
    capped = (
        "import resource, runpy; resource.setrlimit(resource.RLIMIT_DATA, (2**28, 2**28));"
        "runpy.run_module('harness', run_name='__main__')"
    )
    said = project.python("-c", capped, "check", status=2).stdout
    assert "past the limit" in said
    assert "Traceback" not in said
