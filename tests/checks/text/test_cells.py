"""The text rules and the recorded labels, on a running game."""

import json

import pytest

from harness.runner import Game

SCENE = """
import json

class Sign(Tile):
    age = 0

    def paint(self, page):
        look = json.load(open(LOOK_FILE))
        self.age += 1
        pygame.draw.circle(page, look.get("sun", "tomato"), (40, 30), 18)
        pygame.draw.rect(page, "brown", (10, look["y"], 100, 30))
        font = pygame.font.Font(None, look["size"])
        page.blit(font.render(look["words"], True, "white"), (20, look["y"] + 8))
        news = font.render(look["news"], True, "white")
        page.blit(news, (60 - look["speed"] * self.age, 170))
"""
LOOK = {"words": "Coins 4130", "y": 70, "size": 20, "news": "Hi", "speed": 0}
DEVICES = """
[devices]
tall = {size = [240, 520], scale = 2}
wide = {size = [500, 400], scale = 2}
"""
NEWS = "Thanks for playing"


@pytest.fixture
def look(project, bench, tmp_path):
    """Changes the scene between checks, through a file that is outside the project's copy."""
    file = tmp_path / "look.json"
    project.with_tiles().scenes("sign", SCENE.replace("LOOK_FILE", repr(str(file))))
    project.write("devices.toml", DEVICES)

    def change(**changes):
        file.write_text(json.dumps(LOOK | changes))

    change()
    return change


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"words": "Coins 4180"}, '"Coins 4130" became "Coins 4180"'),
        ({"y": 82}, '"Coins 4130" moved 12 down'),
        ({"y": 82, "sun": "gold"}, '"Coins 4130" moved 12 down, and more changed'),
        ({"sun": "gold"}, "recoloured"),
    ],
)
def test_a_changed_picture_speaks_in_labels(bench, look, change, says):
    bench.record()
    look(**change)
    assert [[f.kind for f in cell.findings] for cell in bench.check()] == [[says]] * 2


def test_an_unchanged_frame_keeps_its_warnings_and_is_not_listed(bench, look, monkeypatch):
    look(size=12)
    first = [cell.findings for cell in bench.check(baselines=False)]
    assert [[finding.code for finding in cell] for cell in first] == [["text-small"]] * 2
    bench.record()
    monkeypatch.delattr(Game, "drawn")
    assert [cell.findings for cell in bench.check()] == first


def test_recording_does_not_clear_clipped_text(bench, look):
    look(news=NEWS)
    bench.record()
    assert bench.codes() == [["text-clipped"]] * 2


def test_a_ticker_passes(bench, look):
    look(news=NEWS, speed=1)
    assert bench.codes(baselines=False) == [[], []]


def test_text_is_allowed_by_its_words(project, bench, request):
    allow = f'[[tool.harness.allow]]\ncode = "text-clipped"\ntarget = "{NEWS}"\nreason = "a teaser"'
    project.write("pyproject.toml", allow)
    request.getfixturevalue("look")(news=NEWS)
    assert bench.codes(baselines=False) == [[], []]


@pytest.mark.parametrize("damage", ["", '{"labels": []}'])
def test_cells_share_one_file_of_labels_which_an_update_mends(project, bench, look, damage):
    bench.record()
    before = project.files()
    (file,) = bench.project.baselines.glob("*/labels-*.json")
    file.write_text(damage)
    assert bench.codes() == [[], []]
    bench.record()
    assert project.files() == before
    look(words="Gems")
    bench.record()
    assert not file.exists()


MAP = """
class Map(Tile):
    camera = 0

    def paint(self, page):
        sign = pygame.font.Font(None, 20).render("To the harbour", True, "white")
        page.blit(sign, (70 - self.camera, 100))

    def handle(self, event):
        self.camera += 5 * bool({moves})
"""


@pytest.mark.parametrize(
    ("moves", "codes"),
    [
        ("event.type == pygame.KEYDOWN and event.key == pygame.K_RIGHT", []),
        ("event.type == pygame.KEYDOWN and event.key == pygame.K_d", []),
        ("event.type == pygame.MOUSEWHEEL and event.y < 0", []),
        ("event.type == pygame.MOUSEMOTION and event.buttons[0] and event.rel[0] < 0", []),
        ("event.type == pygame.KEYDOWN and event.key == pygame.K_LEFT", ["text-clipped"]),
        ("event.type == pygame.KEYDOWN and 1 / 0", ["text-clipped"]),
    ],
    ids=["an arrow", "a letter", "the wheel", "a drag", "nothing", "a crash"],
)
def test_cut_text_passes_if_the_player_can_scroll_to_it(project, bench, moves, codes):
    project.with_tiles().scenes("map", MAP.format(moves=moves))
    assert bench.codes(bench.project.matrix[1:], baselines=False) == [codes]


def test_text_made_of_images_is_said_to_be_unchecked(project, bench):
    scene = """
    class Arcade(Tile):
        def paint(self, page):
            for place in range(5):
                letter = pygame.Surface((8 + place, 16), pygame.SRCALPHA)
                letter.fill("white", (1, 1, 5, 14))
                pygame.image.save(letter, f"{place}.png")
                page.blit(pygame.image.load(f"{place}.png"), (10 + 12 * place, 100))
    """
    project.with_tiles().scenes("arcade", scene)
    bench.record()
    assert ["each letter" in cell.why_not["text"] for cell in bench.check()] == [True] * 2


def test_an_allowance_does_not_clear_a_step_that_gave_up(project, bench):
    scene = """
    class Lost(Tile):
        steps = [wait(until="Never", limit=2)]
        allow = [Allow("step-failed", "It is locked.")]
    """
    project.with_tiles().scenes("lost", scene)
    assert [(cell.status, cell.candidate) for cell in bench.check()] == [("failed", None)] * 2


@pytest.mark.parametrize(
    ("pen", "codes"), [("pen.through(Camera((60, 100)))", []), ("pen", ["text-clipped"])]
)
def test_a_canvas_may_let_its_world_go_past_the_edge(project, bench, pen, codes):
    scene = f"""
    from harness.canvas import Camera, Canvas

    class Chart(Tile):
        def draw(self, surface):
            with Canvas(self.design).frame(surface) as pen:
                {pen}.text("white", "Harbour", (115, 100), 16)
    """
    project.with_tiles().scenes("chart", scene)
    assert bench.codes(bench.project.matrix[:1], baselines=False) == [codes]
