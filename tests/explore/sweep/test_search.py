"""The search, on made-up checks whose boundaries are known exactly."""

import pytest

from harness.explore.sweep.run import Swept
from harness.explore.sweep.search import MOST_SCREENS, Search
from harness.explore.sweep.space import ANY_PHONE, SHAPES, Space, Span
from harness.explore.sweep.wording import summary
from harness.results.findings import Finding


def finding(code="target-offscreen", target="pause", severity="error"):
    return Finding(code, severity, "It is wrong.", (target,), kind="off the screen")


def search(findings_at, space=None):
    """What is found, and every look that it took."""
    looks = []

    def look(spot, probed):
        looks.append((spot, probed))
        return [f for f in findings_at(*spot) if probed or not f.code.startswith("tap-")]

    def look_at_all(spots, probed):
        return [look(spot, probed) for spot in spots]

    return Search(space or Space.around(ANY_PHONE), look_at_all).run(), looks


def told(occurs, **space):
    class Scene:
        id = "hud"

    space = Space.around(ANY_PHONE, **space)
    found, looks = search(lambda *spot: [finding()] * occurs(*spot), space)
    text = summary([Swept(Scene, space, found, len(looks), [])], 0, colour=False)
    return text.splitlines()[1].removeprefix('  target-offscreen  "pause" is off the screen ')


@pytest.mark.parametrize("code", ["target-offscreen", "tap-missed"])
@pytest.mark.parametrize("edge", [1.02, 1.333, 1.779, 2.05, 2.59])
def test_an_edge_in_shape_is_found_to_a_third_of_a_percent(code, edge):
    (found,), _ = search(lambda shape, size: [finding(code)] * (shape > edge))
    (reach,) = found.reaches
    assert (found.general, reach.axis) == (True, "shape")
    assert reach.spans == [(pytest.approx(edge, rel=0.0033), 2.6)]
    assert found.spot.shape > edge


@pytest.mark.parametrize(
    ("occurs", "words"),
    [
        (lambda shape, size: shape > 2.05, "above 2.05:1"),
        (lambda shape, size: size < 350.4, "below 350 pt"),
        (lambda shape, size: 1.3 < shape < 1.4, "from 1.3:1 to 1.4:1"),
        (lambda shape, size: not 1.5 < shape < 2, "below 1.5:1 and above 2:1"),
        (lambda shape, size: True, "on every screen tried"),
        (
            lambda shape, size: shape * size < 400.4,
            "below 1.25:1 at 320 pt, and below 400 pt at 1:1",
        ),
    ],
)
def test_it_says_where_a_problem_occurs(occurs, words):
    assert told(occurs) == words


def test_an_edge_that_leans_is_not_told_as_if_size_did_not_matter():
    words = told(lambda shape, size: shape > 2.1 + size / 10_000)
    assert " pt" in words


def test_an_edge_that_wavers_with_rounding_is_still_one_edge():
    edge = SHAPES.stops(32)[20]
    words = told(lambda shape, size: shape > edge * (1.002 if size > 500 else 0.998))
    assert words == "above 1.82:1"


def test_a_problem_that_comes_and_goes_is_told_as_one_span():
    words = told(lambda shape, size: int(shape * 10) % 2, sizes=Span(375, 375))
    assert words.startswith("on and off from 1.1:1 to 2.6:1")


def test_a_warning_does_not_end_where_it_becomes_an_error():
    def findings_at(shape, size):
        return [finding(severity="error" if size < 400 else "warning")] * (size < 600)

    found, _ = search(findings_at)
    spans = {one.problem.severity: one.reaches[0].spans for one in found}
    assert spans["error"] == [(320, pytest.approx(400, rel=0.01))]
    assert spans["warning"] == [(320, pytest.approx(600, rel=0.01))]


@pytest.mark.parametrize(("strays_from", "codes"), [(2, 1), (1.5, 2)])
def test_stray_taps_are_a_problem_of_their_own_only_where_none_miss(strays_from, codes):
    def findings_at(shape, size):
        return [finding("tap-missed")] * (shape > 2) + [finding("tap-stray")] * (
            shape > strays_from
        )

    starts = [one.reaches[0].spans[0].low for one in search(findings_at)[0]]
    assert starts == pytest.approx([2, strays_from][:codes], rel=0.01)


def test_a_crash_does_not_pass_for_the_end_of_another_problem():
    def findings_at(shape, size):
        return [finding("crashed")] if size > 900 else [finding()] * (shape > 2)

    crash, other = search(findings_at)[0]
    assert (crash.general, crash.reaches[0].axis) == (True, "size")
    assert (other.general, other.reaches[0].axis) == (True, "shape")


def test_a_scene_that_never_runs_is_given_up_quickly():
    (found,), looks = search(lambda *spot: [finding("timed-out")])
    assert (found.problem.code, len(looks)) == ("timed-out", 3)


def test_a_clean_sweep_probes_only_a_few_of_its_screens():
    found, looks = search(lambda *spot: [])
    assert found == []
    assert len(set(looks)) == len(looks) < 80
    assert 15 < sum(probed for _, probed in looks) < 25


def test_hundreds_of_problems_are_all_reported_in_a_bounded_number_of_screens():
    many = [finding(target=str(n)) for n in range(200)]
    found, looks = search(lambda shape, size: many[: int((shape - 1) * 125)])
    assert len(found) == 200
    assert len(looks) < MOST_SCREENS + 100
