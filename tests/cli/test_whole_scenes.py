"""With enough scenes, each goes to one worker."""

SCENE = """
class Level{number}(Tile):
    def setup(self):
        raise RuntimeError(__import__("os").getcwd().encode().hex())
"""


def test_no_scene_is_split_and_both_workers_have_some(project):
    project.with_tiles().scenes("levels", "".join(SCENE.format(number=n) for n in range(7)))
    project.harness("check", "-n2", status=1)
    # Each worker has a copy of the project to itself, which the crash names.
    places = {(c["scene"], c["findings"][0]["message"]) for c in project.results()["cells"]}
    assert len(places) == 7
    assert len({copy for _, copy in places}) == 2
