"""`game.snapshot()` in users' tests: the same goldens, review and housekeeping as a scene's."""

import shutil

import pytest

SCENE = """
class Level(Tile):
    def handle(self, event):
        if event.type == pygame.KEYDOWN:
            self.button = pygame.Rect(self.button).move(0, 20)
"""
TEST = """
def test_it(harness_game):
    harness_game("level").key("down").snapshot("once").key("down").snapshot("Twice")
"""
SNAPSHOTS = [
    f"level.snapshot.{name}/{device}" for name in ("once", "twice") for device in ("tall", "wide")
]


def make(project):
    project.with_tiles().scenes("level", SCENE)
    project.write("test_level.py", TEST)
    return project


@pytest.fixture(scope="module")
def _first(new_project):
    project = make(new_project())
    project.pytest("--harness-update", status=0)
    return project.root


@pytest.fixture
def green(project, _first):
    shutil.copytree(_first, project.root, dirs_exist_ok=True)
    return project


def test_one_run_offers_every_new_picture_from_workers_and_accept_records_them(project):
    said = make(project).pytest("test_level.py", "-n2", status=1).stdout
    assert "2 failed" in said
    assert project.codes() == {id: ["baseline-missing"] for id in SNAPSHOTS}
    assert (project.root / "harness-results/report.html").exists()
    project.harness("accept", status=0)
    project.pytest("test_level.py", status=0)
    assert project.codes() == {id: [] for id in SNAPSHOTS}


def test_a_changed_frame_is_red_with_its_steps_until_it_is_updated(green):
    green.edit("scenes/level.py", "0, 20", "0, 21")
    said = green.pytest("--harness-device=tall", status=1).stdout
    assert "1 failed, 1 passed" in said
    assert green.codes() == {"level/tall": [], **{id: ["picture-changed"] for id in SNAPSHOTS[::2]}}
    stills = green.results()["cells"][-1]["stills"]
    assert [still.get("action") for still in stills].count('key("down")') == 2
    green.pytest("--harness-device=tall", "--harness-update", status=0)
    green.pytest("--harness-device=tall", status=0)


def test_check_and_prune_leave_them_until_they_are_named_or_their_scene_goes(green):
    before = green.files()
    green.harness("check", status=0)
    assert "level.snapshot.once" in green.harness("prune", status=0).stdout
    assert "did you mean 'once'" in green.harness("prune", "--snapshot", "onc", status=2).stdout
    assert green.files() == before
    green.harness("prune", "--snapshot", "once", status=0)
    assert green.files() == {path: data for path, data in before.items() if "once" not in path}
    green.edit("scenes/level.py", "class Level", "class Stage")
    green.harness("prune", status=0)
    assert green.files() == {}


def test_shards_divide_them(green):
    for index in "12":
        green.pytest(f"--harness-shard={index}/2", f"--harness-output=shard{index}", status=0)
    green.harness("merge", "shard1", "shard2", status=0)
    assert green.codes() == {id: [] for id in ["level/tall", "level/wide", *SNAPSHOTS]}


def test_two_pictures_under_one_name_are_refused_and_a_bad_name_too(green):
    before = green.files()
    green.edit("test_level.py", '"Twice")', '"once").snapshot("../up")')
    said = green.pytest("test_level.py", "--harness-update", status=2).stdout
    assert "level.snapshot.once/tall/portrait is two pictures" in said
    assert "'../up' cannot be an id" in said
    assert green.files() == before


def test_a_frame_that_a_replay_does_not_repeat_is_never_recorded(project):
    make(project).edit("scenes/level.py", "0, 20", "0, __import__('os').getpid() % 97")
    project.edit("scenes/level.py", "    def handle", "    fork = False\n\n    def handle")
    project.pytest("test_level.py", "--harness-device=tall", "--harness-update", status=1)
    assert ["unstable"] in project.codes().values()


def test_a_program_in_no_scene_file_needs_no_scenes(project):
    project.with_tiles()
    shutil.rmtree(project.root / "scenes")
    project.write(
        "test_it.py",
        """
        from harness import Program

        def test_it(harness_game):
            game = harness_game(Program(module="pygame.examples.stars", design=(640, 480)))
            game.wait(5).snapshot("stars")
        """,
    )
    project.pytest("--harness-device=wide", "--harness-update", status=0)
    project.pytest("--harness-device=wide", status=0)
    assert project.codes() == {"program.snapshot.stars/wide": []}
