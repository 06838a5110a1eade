"""A digest may skip only work whose answer it proves."""

import json
import shutil

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from harness.baselines import SceneBaselines
from harness.checks.frame import Frame

SCENE = """
import json
import random

import pygame

from harness import Scene


class Card(Scene):
    design = (120, 200)

    def draw(self, surface):
        look = json.load(open("../look.json"))
        chance, page = random.Random(1), pygame.Surface(self.design)
        page.fill((40 + look["tint"], 60, 90))
        for _ in range(30):
            box = chance.randrange(110), chance.randrange(190), 14, 11
            page.fill([chance.randrange(256) for _ in "rgb"], box)
        if look["speck"]:
            page.set_at((5, 5), "white")
        if surface.size != self.design:
            page.scroll(0, look.get("scroll", 0))
        stage = pygame.Rect(self.screen.viewport.stage)
        if look["bars"]:
            surface.fill("black")
        surface.blit(pygame.transform.scale(page, stage.size), stage.move(0, look["drop"]))
"""
RIGHT = {"tint": 0, "speck": False, "bars": True, "drop": 0}
looks = st.fixed_dictionaries(
    {
        "tint": st.sampled_from([0, 0, 2, 3]),
        "speck": st.booleans(),
        "bars": st.sampled_from([True, True, False]),
        "drop": st.sampled_from([0, 0, 12]),
    }
)
terms = st.sampled_from([{}, {}, {"tolerance": 0}, {"masks": ((0, 0, 120, 200),)}])


def show(project, look):
    project.write("../look.json", json.dumps(look))


def paint_over_goldens(project):
    for path in project.root.glob("baselines/card/golden-*.png"):
        image = Image.open(path).convert("RGB")
        image.putpixel((60, 100), (255, 0, 255))
        image.save(path)


def answers(bench, terms):
    scene = bench.project.scenes["card"]
    scene = scene._replace(settings=replace(scene.settings, **terms))
    results = bench.check([cell._replace(scene=scene) for cell in bench.project.matrix])
    return [(cell.status, cell.findings, cell.not_checked) for cell in results]


@settings(
    max_examples=12,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(then=looks, now=st.none() | looks, terms=terms, edited=st.booleans())
@example(then=RIGHT, now=None, terms={}, edited=False)
@example(then=RIGHT, now=None, terms={}, edited=True)
@example(then=RIGHT, now=RIGHT | {"bars": False}, terms={}, edited=False)
@example(then=RIGHT | {"drop": 12}, now=None, terms={}, edited=False)
@example(then=RIGHT, now=None, terms={"masks": ((0, 0, 120, 200),)}, edited=False)
def test_the_shortcuts_agree_with_the_full_comparison(project, bench, then, now, terms, edited):
    project.write("scenes/card.py", SCENE)
    shutil.rmtree(project.root / "baselines", ignore_errors=True)
    show(project, then)
    bench.record()
    show(project, now or then)
    if edited:
        paint_over_goldens(project)

    by_digest = answers(bench, terms)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SceneBaselines, "proves", lambda *_: False)
        by_picture = answers(bench, terms)
        patch.setattr(Frame, "painted", False)
        in_full = answers(bench, terms)

    assert by_digest == by_picture == in_full


def test_a_golden_edited_to_match_a_misplaced_picture_does_not_vouch_for_it(project, bench):
    project.write("scenes/card.py", SCENE)
    show(project, RIGHT)
    bench.record()
    for path in project.root.glob("baselines/card/golden-*.png"):
        image = Image.open(path).convert("RGB")
        image.paste(image.copy(), (0, 9))
        image.save(path)
    show(project, RIGHT | {"scroll": 9})

    assert bench.codes() == [["misplaced"]] * 3


def test_an_unchanged_frame_never_leaves_the_game(project, bench, monkeypatch):
    project.write("scenes/card.py", SCENE)
    show(project, RIGHT)
    bench.record()
    monkeypatch.setattr(Frame, "raw", property(lambda _: pytest.fail("pixels were fetched")))

    assert bench.codes() == [[], [], []]
    show(project, RIGHT | {"speck": True})
    with pytest.raises(pytest.fail.Exception, match="pixels were fetched"):
        bench.codes()


def test_a_green_gate_imports_no_picture_library(project):
    project.write("scenes/card.py", SCENE)
    show(project, RIGHT)

    def imported(command, status):
        arguments = "-X", "importtime", "-m", "harness", command, "-n0"
        lines = project.python(*arguments, status=status).stdout.splitlines()
        return {line.rpartition("|")[2].strip() for line in lines} & {"numpy", "PIL", "skimage"}

    assert imported("update", 0) >= {"numpy", "PIL"}
    assert imported("check", 0) == set()
