"""A frame of one flat colour is recorded only where the project allows it."""

SCENES = """
class Loading(Tile):
    def paint(self, page):
        pass

class Black(Tile):
    def draw(self, surface):
        surface.fill("black")

class Speck(Tile):
    def paint(self, page):
        page.set_at((7, 5), (0, 0, 129))

class Night(Loading):
    allow = [Allow("picture-blank", "it is night")]
"""


def test_a_blank_picture_fails_and_is_not_recorded_unless_it_is_allowed(project):
    project.with_tiles().scenes("all", SCENES)
    said = project.harness("update", "-n1", "--device", "tall", status=1).stdout
    blank = {cell for cell, codes in project.codes().items() if "picture-blank" in codes}
    assert blank == {"loading/tall", "black/tall"}
    assert "the whole stage is #000080" in said
    assert {path.name for path in (project.root / "baselines").iterdir()} == {"speck", "night"}
