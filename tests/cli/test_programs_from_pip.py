"""Other people's games, as pip installs them. Their pictures stay in a temporary folder."""

GAMES = """
from harness import Program, key, wait

aliens = Program(module="pygame.examples.aliens", design=(640, 480), frames=40)
aliens_firing = aliens.then(key("right", 10), key("space"), wait(3))
menu = Program(module="pygame_menu.examples.simple", design=(600, 400), steps=[key("down")])
"""


def test_they_are_recorded_and_then_give_identical_results(project):
    project.write("devices.toml", "[devices.laptop]\nsize = [960, 600]\npointer = 'mouse'")
    project.write("scenes/games.py", GAMES)
    project.harness("update", status=0)
    assert len({data for name, data in project.files().items() if name.endswith(".png")}) == 3
    runs = []
    for _ in range(2):
        project.harness("check", status=0)
        runs.append([cell | {"seconds": 0} for cell in project.results()["cells"]])
    assert runs[0] == runs[1]
    assert project.codes() == {
        "aliens/laptop": ["ignores-screen"],
        "aliens_firing/laptop": ["ignores-screen"],
        "menu/laptop": ["ignores-screen", "text-faint"],  # Its theme has sky blue on pale grey.
    }

    project.write("pyproject.toml", "[tool.harness]\nseed = 1")
    project.harness("check", "--scene", "aliens", status=1)
    assert "picture-changed" in project.codes()["aliens/laptop"]
