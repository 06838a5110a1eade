"""`harness scan`, and then the commands that it says come next."""

import json
import shutil

import pytest
from PIL import Image

from harness.checks import cell
from harness.cli import main
from harness.engine import found_buttons
from harness.runner import OutOfTime
from tests.explore.scan.conftest import PAGES
from tests.runner.programs.games import MENU

ONE = ("--device", "laptop-1366")


@pytest.fixture
def folder(project):
    """A game's folder, which is no project yet."""
    (project.root / "devices.toml").unlink()
    (project.root / "scenes").rmdir()
    project.write("menu.py", MENU)
    project.write("pages.py", PAGES)
    return project


@pytest.fixture
def scan(folder, monkeypatch, capsys):
    def scan(*arguments, status):
        monkeypatch.chdir(folder.root)
        ended, printed = main(["scan", *arguments]), "".join(capsys.readouterr())
        assert ended == status, printed
        return printed

    return scan


def test_the_starter_file_runs_as_written_and_then_guards_the_game(folder, scan):
    folder.write("src/main.py", "import menu; open('art/logo'); menu.run((0, 0))")
    folder.write("art/logo", "")
    printed = scan("src", *ONE, status=0)
    assert 'Inferred design 120x160, policy "fit"' in printed
    assert "Found 1 screen and 1 button" in printed
    assert printed.endswith("To record its goldens: harness update\n")
    with Image.open(folder.root / "harness-results/contact-sheet.png") as sheet:
        orange = {colour: n for n, colour in sheet.getcolors(2**24)}[255, 165, 0]
    assert 1.6 < orange / (80 * 40 * (280 / 160) ** 2) < 2  # The button, in each of two tiles.

    folder.harness("update", status=0)
    folder.edit("menu.py", "(point[0] - x)", "point[0]")
    folder.harness("check", status=1)
    assert "tap-missed" in folder.codes()["title/laptop-1366"]


@pytest.mark.parametrize("art", ["art/hat", "src/art/hat"])
def test_a_game_runs_in_the_folder_that_has_the_files_of_its_later_screens(folder, scan, art):
    source = """import pages
pages.run(Home={"Shop": lambda: pages.go(open("art/hat").read())}, Shop={})
"""
    folder.write("src/main.py", source)
    folder.write(art, "Shop")
    assert "Found 2 screens" in scan("src", *ONE, status=0)


def test_faults_are_found_and_with_an_output_folder_nothing_else_is_written(folder, scan, tmp_path):
    folder.write("main.py", "import menu; menu.unscaled = lambda at, _: at; menu.run((0, 0))")
    before = folder.files(".")
    printed = scan("main.py", *ONE, "--output", str(tmp_path / "out"), status=1)
    assert "tap-missed" in printed
    assert 'copy it to scenes/ and put use = ["laptop-1366"] in devices.toml, then' in printed
    assert folder.files(".") == before
    assert {"title.py", "report.html"} < {path.name for path in (tmp_path / "out").iterdir()}


def test_a_game_with_scenes_of_its_own_gets_a_project_apart(folder, scan):
    folder.write("scenes/title.py", "import menu; open('save', 'w'); menu.run((0, 0))")
    folder.write("main.py", "import scenes.title")
    before = folder.files(".")
    assert "cd visual && harness update" in scan("main.py", *ONE, status=0)
    folder.harness("update", cwd=folder.root / "visual", status=0)
    shutil.rmtree(folder.root / "visual")
    assert folder.files(".") == before


def test_a_project_keeps_its_scenes_and_its_devices_are_used(folder, scan):
    folder.with_menu().write("devices.toml", "[devices.kiosk]\nsize = [240, 400]")
    folder.write("cli.py", "import menu, sys; assert sys.argv[1] == '-x'; menu.run((0, 0))")
    before = folder.files("scenes")
    scan("-m", "cli", "--", "-x", status=0)
    assert folder.codes() == {"cli/kiosk": []}
    assert folder.files("scenes") == before


def test_crashes_come_with_their_way_and_go_on_failing_the_gate(folder, scan):
    source = """
        import pages, pygame
        pages.keys["Shop", pygame.K_ESCAPE] = lambda: 1 / 0
        pages.run(Home={"Shop": "Shop"}, Shop={"Hats": "Hatts"})
    """
    folder.write("main.py", source)
    printed = scan("main.py", *ONE, status=1)
    assert "KeyError: 'Hatts'" in printed
    assert "To repeat it: Shop > Hats\n" in printed
    assert "To repeat it: Shop > Escape key" in printed
    assert 'pages.py", line' in printed
    arrows = folder.results()["map"]["arrows"]
    assert [(a["name"], a["to"]) for a in arrows if a["does"] == "crashes"] == [
        ("Hats", "shop"),
        ("Escape key", "shop_escape"),
    ]
    folder.harness("update", status=1)
    crashed = {id for id, codes in folder.codes().items() if "crashed" in codes}
    assert crashed == {"shop/laptop-1366", "shop_escape/laptop-1366"}


def test_a_second_scan_offers_only_what_no_scene_covers(folder, scan):
    source = 'import pages; pages.run(Home={"Shop": "Shop"}, Shop={"Back": "Home"}, Hats={})'
    folder.write("main.py", source)
    scan("main.py", *ONE, status=0)
    folder.edit("scenes/title.py", '("Shop"), targets="all"', '("Shop"), targets=["Back"]')
    before = folder.files("scenes")
    assert "Nothing new" in scan("main.py", *ONE, status=0)

    folder.edit("main.py", '"Back": "Home"', '"Back": "Home", "Hats": "Hats"')
    printed = scan("main.py", *ONE, status=0)
    assert "No scene covers: hats" in printed
    assert 'Add to the targets of shop: "Hats"' in printed
    assert folder.files("scenes") == before
    shutil.copy(folder.root / "harness-results/more_title.py", folder.root / "scenes")
    folder.harness("update", status=0)
    assert {id.partition("/")[0] for id in folder.codes()} == {"title", "shop", "hats"}


def test_a_game_in_which_no_tap_answers_has_not_passed(folder, scan):
    folder.write("main.py", 'import pages; pages.run(Home={"Play": None})')
    printed = scan("main.py", *ONE, status=0)
    assert "Passed" not in printed
    assert 'did nothing: "Play" in title' in printed


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["nothing.py"], "nothing.py does not exist"),
        (["."], "has no main.py"),
        (["menu.py"], "did not start: exited with status 0"),
        (["needy.py"], "install what it needs there"),
        (["code/needy.py"], "No module named 'no_such_library'"),
        (["menu.py", "--design", "480"], "--design takes WxH"),
        (["menu.py", "--design", "99999x99999"], "--design"),
        (["menu.py", "--policy", "fitt"], "did you mean 'fit'"),
        (["menu.py", "--screens", "0"], "--screens takes a number above 0"),
        (["menu.py", "--seconds", "nan"], "--seconds takes a number above 0"),
        (["menu.py", "--frames", "0"], "--frames takes a number from 1"),
        (["menu.py", "--device", "iphon-15"], "did you mean 'iphone-15'"),
    ],
)
def test_what_cannot_be_scanned_gets_the_reason_and_no_project(folder, scan, arguments, says):
    folder.write("needy.py", "import no_such_library")
    folder.write("code/needy.py", "open('menu.py'); import no_such_library")
    assert says in scan(*arguments, status=2)
    assert not (folder.root / "devices.toml").exists()


@pytest.mark.parametrize("line", ["main.py --frames 5 -- --level 3", "main.py -- --level 3"])
def test_a_games_arguments_are_kept_wherever_our_options_stand(monkeypatch, line):
    seen = []
    monkeypatch.setattr("harness.cli.scan.run", lambda arguments: seen.append(arguments.args))
    main(["scan", *line.split()])
    assert seen == [["--level", "3"]]


def test_a_button_that_answers_on_another_screen_fails_the_scan(folder, scan):
    game = """
        import pages as g, pygame, sys
        handle = g.handle
        def leaky(event):
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
                if pygame.Rect(g.row(1)).collidepoint(event.pos):
                    sys.exit()
                handle(event)
        g.handle = leaky
        g.run(Home={"Play": "Yard", "Quit": sys.exit}, Yard={})
    """
    folder.write("main.py", game)
    printed = scan("main.py", *ONE, status=1)
    assert "button-hidden" in printed
    assert "main.py:6" in printed


def test_each_screen_is_searched_once_with_a_finger(folder, scan, monkeypatch):
    game = """
        import pages as g
        handle = g.handle
        g.handle = lambda event: getattr(event, "finger_id", None) is None and handle(event)
        g.run(Home={"Play": "Yard"}, Yard={"Back": "Home"})
    """
    folder.write("main.py", game)
    fingers, search = [], found_buttons.find_buttons

    def counted(tapper, wanted):
        fingers.append(tapper.screen.touch)
        return search(tapper, wanted)

    monkeypatch.setattr(found_buttons, "find_buttons", counted)
    scan("main.py", "--device", "ipad-9", status=0)
    assert fingers == [True, True]


def test_a_wordless_button_of_a_misplaced_picture_is_tapped_where_it_is_drawn(folder, scan):
    source = """
        import pages, pygame
        pages.label = lambda name: ""
        pages.run(((240, 320), pygame.RESIZABLE), Home={"Help": "Help"}, Help={})
    """
    folder.write("main.py", source)
    scan("main.py", *ONE, "--design", "240x320", "--policy", "fit", "--screens", "1", status=1)
    assert not [code for code in folder.codes()["title/laptop-1366"] if code.startswith("tap-")]


@pytest.mark.parametrize(("late", "status"), [("check_taps", 1), ("check_picture", 2)])
def test_a_scan_that_runs_out_of_time_keeps_its_quick_checks(
    folder, scan, monkeypatch, late, status
):
    def run_out(run):
        raise OutOfTime

    checks = [one._replace(ask=run_out) if one.ask.__name__ == late else one for one in cell.CHECKS]
    monkeypatch.setattr(cell, "CHECKS", checks)
    folder.write("main.py", "import menu; menu.run((0, 0))")
    printed = scan("main.py", *ONE, "--design", "120x160", "--policy", "stretch", status=status)
    assert ("misplaced" if status == 1 else "before any screen had been checked") in printed


def test_a_key_that_works_at_one_size_only_fails_the_scan_as_it_would_an_update(folder, scan):
    source = """
        import pages, pygame
        pages.keys["Home", pygame.K_RETURN] = lambda: pages.window.width < 1300 and pages.go("Map")
        pages.run(((0, 0),), Home={}, Map={})
    """
    folder.write("main.py", source)
    scan("main.py", *ONE, "--policy", "screen", "--orientation", "landscape", status=1)
    assert "step-failed" in folder.codes()["map_screen/laptop-1366"]


def test_a_screen_that_comes_by_itself_on_only_some_devices_is_no_scene(folder, scan):
    folder.write(
        "main.py",
        """import pages as g, sys
g.more = lambda: g.age == 90 and g.window.width < 1300 and g.here == "Home" and g.go("Over")
g.run(((0, 0),), Home={"Quit": sys.exit}, Over={"Again": "Home", "Leave": sys.exit})
""",
    )
    printed = scan("main.py", "--policy", "screen", *ONE, status=0)
    assert "did not do the same a second time: not on laptop-1366" in printed
    folder.harness("update", status=0)


PHONE = ("--device", "iphone-se-3")


def errors(folder):
    cells = json.loads((folder.root / "harness-results/results.json").read_text("utf-8"))["cells"]
    found = ((cell["scene"], one) for cell in cells for one in cell["findings"])
    return [(scene, one["what"]) for scene, one in found if one["severity"] == "error"]


def test_the_screens_beyond_a_dead_first_touch_blame_only_that_tap(folder, scan):
    folder.write(
        "main.py",
        """import pages as g, pygame
seen = [(0, 0)]
g.more = lambda: seen.append(pygame.mouse.get_pos())
g.hits = lambda box, at: box.collidepoint(seen[-1])
g.run(Home={"Shop": "Shop"}, Shop={"Hats": "Hats"}, Hats={})
""",
    )
    scan("main.py", *PHONE, status=1)
    dead = 'the tap on "Shop", step 1, did nothing.'
    assert [one for one in errors(folder) if one[0] != "title"] == [("shop", dead), ("hats", dead)]


def test_a_route_through_play_that_holds_on_only_some_devices_is_left_out(folder, scan):
    folder.write(
        "main.py",
        """import pages as g, pygame
g.keys["Home", pygame.K_SPACE] = lambda: g.window.width != 1366 and g.go("Cave")
g.more = lambda: g.window.fill("gold", (g.age % 200, 300, 8, 8))
g.run(((0, 0),), Home={}, Cave={})
""",
    )
    assert "Found 1 screen" in scan("main.py", "--policy", "screen", *ONE, status=0)


def test_a_blank_screen_is_only_a_way_to_others(folder, scan):
    folder.write(
        "main.py",
        """import pages as g, pygame
g.more = lambda: g.here == "Dark" and g.window.fill("black")
g.keys["Home", pygame.K_SPACE], g.keys["Dark", pygame.K_RETURN] = "Dark", "Cave"
g.run(Home={}, Dark={}, Cave={})
""",
    )
    scan("main.py", *ONE, status=0)
    assert "cave = _" in (folder.root / "scenes/title.py").read_text("utf-8")


def test_a_picture_that_is_blank_on_one_device_fails_the_scan_as_it_does_the_gate(folder, scan):
    folder.write(
        "main.py",
        """import pages as g
g.more = lambda: g.window.width == 1366 and g.window.fill("black")
g.run(((0, 0),), Home={})
""",
    )
    assert "picture-blank" in scan("main.py", "--policy", "screen", *ONE, status=1)


def test_a_crash_where_another_screen_has_a_button_fails_the_scan_as_in_the_gate(folder, scan):
    folder.write(
        "main.py",
        """import math, pages as g
def hits(box, at):
    assert not (g.here == "Yard" and math.dist(at, (120, 140)) < 3)  # No Rect gives it away.
    return box.collidepoint(at)
g.hits = hits
g.run(Home={"Yard": "Yard", "Leave": quit}, Yard={"Quit": quit})
""",
    )
    scan("main.py", *ONE, status=1)
    assert [scene for scene, _ in errors(folder)] == ["yard"]


def test_a_crash_on_one_of_two_buttons_with_one_label_is_reported_once(folder, scan):
    folder.write(
        "main.py",
        """import pages as g
g.label = lambda name: "Go"
g.run(Home={"One": lambda: 1 / 0, "Two": quit})
""",
    )
    scan("main.py", *ONE, status=1)
    assert len(errors(folder)) == 1
