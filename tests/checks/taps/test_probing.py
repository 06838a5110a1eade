"""The plan and its verdicts, against a plain hit test on any screen."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.checks.taps.explain.findings import Explainer
from harness.checks.taps.explain.mapping_mistakes import patterns
from harness.checks.taps.plan import plan_probes
from harness.checks.taps.scene_judge import SceneJudge
from harness.checks.taps.verdicts import send_probes
from harness.protocol.experiments import Trace
from harness.protocol.inputs import places_of
from harness.targets import Affine, PlacedTarget, Target
from harness.viewport import Viewport

DESIGN = 480, 800
SHAPES = [Target("play", (90, 300, 300, 62)), Target("jump", center=(240, 600), radius=48)]

quickly = settings(max_examples=40, derandomize=True, deadline=None, database=None)
viewports = st.builds(
    Viewport.of,
    st.just(DESIGN),
    st.tuples(st.integers(480, 3000), st.integers(800, 3000)),
    st.sampled_from(["fit", "stretch", "integer", "expand"]),
)


def findings(viewport, declared, answer, turn=None):
    """`answer` takes a point in the targets' own units, and gives the names that it hits."""
    to_device = (turn or Affine()).then(Affine.of(viewport))
    back = to_device.inverse()
    plan = plan_probes([PlacedTarget(target, to_device) for target in declared], viewport, True)

    def attempt(experiment):
        points = [places_of(gesture)[0] for gesture in experiment.gestures]
        return Trace(names=tuple(name for at in points for name in answer(back.apply(at))))

    judge = SceneJudge(attempt, plan, touch=True)
    usual = patterns(viewport, 1, None)
    return Explainer(judge, viewport, usual, send_probes(judge, plan)).findings()


def inside(targets, x=0, y=0, margin=0):
    return lambda at: [t.name for t in targets if t.distance((at[0] + x, at[1] + y)) < margin]


@quickly
@given(viewports, st.floats(-0.3, 0.3))
def test_a_true_hit_test_passes_however_the_world_is_turned(viewport, angle):
    cos, sin = math.cos(angle), math.sin(angle)
    turn = Affine(tx=-240, ty=-400).then(Affine(cos, -sin, sin, cos, 240, 400))

    assert findings(viewport, SHAPES, inside(SHAPES), turn) == []


@quickly
@given(viewports, st.sampled_from([(5, 0), (-5, 0), (0, 5), (0, -5)]), st.sampled_from(SHAPES))
def test_an_offset_of_five_units_is_caught_in_any_direction(viewport, offset, target):
    assert findings(viewport, [target], inside([target], *offset))


@quickly
@given(viewports)
def test_slop_allows_so_much_and_no_more(viewport):
    loose = [Target("play", (90, 300, 300, 62), slop=10)]

    assert findings(viewport, loose, inside(loose, margin=10)) == []
    assert [f.code for f in findings(viewport, loose, inside(loose, margin=16))] == ["tap-stray"]


def test_a_hit_area_may_have_rounded_corners_but_not_be_an_ellipse():
    viewport, play = Viewport.of(DESIGN, (1179, 2556), "fit"), SHAPES[:1]

    def rounded(across, down):
        def answer(at):
            x, y = abs(at[0] - 240) - 150 + across, abs(at[1] - 331) - 31 + down
            return ["play"] * (math.hypot(max(x, 0) / across, max(y, 0) / down) <= 1)

        return answer

    assert findings(viewport, play, rounded(16, 16)) == []
    assert [f.code for f in findings(viewport, play, rounded(150, 31))] == ["tap-missed"]


def test_rows_that_each_answer_for_the_next_are_told_as_an_offset():
    rows = [Target(f"row{n}", (90, 300 + 60 * n, 300, 60)) for n in range(3)]
    viewport = Viewport.of(DESIGN, (960, 1600), "fit")

    said = "\n".join(f.message for f in findings(viewport, rows, inside(rows, y=60)))

    assert 'a tap on "row0" activates "row1"' in said
    assert "60 units too high" in said


@pytest.mark.parametrize(("width", "codes"), [(120, set()), (80, {"tap-missed"})])
def test_a_tap_that_puts_the_caret_where_it_is_already_is_a_hit(shop, width, codes):
    shop.declare('["Buy"]')
    found = shop.check(f"""
        caret = 150
        def tapped(at):
            global caret
            if pygame.Rect(60, 60, {width}, 48).collidepoint(at):
                caret = min(int(at[0]) // 10 * 10, 150)
        def draw_more():
            page.fill("white", (caret, 70, 2, 28))
    """)
    assert found.keys() - {"baseline-missing"} == codes
