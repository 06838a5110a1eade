from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.support import limits
from harness.targets import Target
from tests.checks.layout.layouts import codes, findings, turned

PLAY = Target("play", (100, 100, 100, 50))


def circle(name, x, y):
    return Target(name, center=(x, y), radius=25)


def test_overlapping_targets_are_named_with_the_depth():
    [finding] = findings(Target("quit", (100, 140, 100, 50)), PLAY)
    assert (finding.code, finding.severity) == ("target-overlap", "error")
    assert (finding.required, finding.found) == ("no overlap", "10 px")
    assert finding.source
    assert finding.targets == ("play", "quit")
    assert finding.regions == ((100, 100, 100, 50), (100, 140, 100, 50))


@pytest.mark.parametrize(
    ("fault", "twin"),
    [
        pytest.param(Target("b", (199, 100, 50, 50)), Target("b", (200, 100, 50, 50)), id="edge"),
        pytest.param(Target("b", (50, 50, 200, 200)), Target("play", (50, 50, 200, 200)), id="in"),
        pytest.param(circle("b", 215, 165), circle("b", 220, 170), id="circle at a corner"),
        pytest.param(
            turned(Target("b", (190, 140, 50, 50)), 45),
            turned(Target("b", (195, 145, 50, 50)), 45),
            id="turned",
        ),
    ],
)
def test_shapes_decide_and_touching_or_sharing_a_name_is_allowed(fault, twin):
    assert codes(PLAY, fault) == ["target-overlap"]
    assert codes(PLAY, twin) == []


def test_circles_whose_bounds_meet_may_be_apart():
    assert codes(circle("a", 100, 100), circle("b", 134, 134)) == ["target-overlap"]
    assert codes(circle("a", 100, 100), circle("b", 136, 136)) == []


def test_a_grid_of_touching_targets_passes_at_a_fractional_scale():
    grid = [Target(f"{x},{y}", (x * 60, y * 60, 60, 60)) for x in range(8) for y in range(13)]
    assert codes(*grid, on="iphone-15", design=(480, 800)) == []


def test_a_heap_of_targets_is_cut_short(monkeypatch):
    monkeypatch.setattr(limits, "TARGETS", 5)
    *listed, last = findings(*(Target(f"t{n}", PLAY.rect) for n in range(10)))
    assert (len(listed), last.found) == (5, "over 5 pairs")


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.tuples(*[st.integers(0, 250)] * 2, *[st.integers(44, 120)] * 2), max_size=10))
def test_the_sweep_finds_the_same_pairs_as_trying_them_all(rects):
    targets = [Target(f"t{n}", rect) for n, rect in enumerate(rects)]
    pairs = [(a.name, b.name) for a, b in combinations(targets, 2) if a.rect.overlaps(b.rect)]
    assert sorted(finding.targets for finding in findings(*targets)) == pairs
