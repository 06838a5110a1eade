"""What counts as coverage, as its loss, and as an orphaned baseline."""

import pytest

from harness.baselines.orphans import find_orphans, within_filters
from harness.checks.coverage import check_coverage, coverage_of
from harness.devices import Device
from harness.results.cell import ProbeResult
from tests.baselines.candidates import PHONE, key, picture


def covered(targets="ab", probed="ab", skipped=(), has_text=True, resizes=True):
    probes = [ProbeResult((0, 0), name, (), True) for name in (*probed, None)]
    return coverage_of(targets, probes, skipped, has_text=has_text, resizes=resizes)


@pytest.mark.parametrize(
    ("less", "says"),
    [
        ({"targets": "a", "probed": "a"}, '"b" is no longer among the targets'),
        ({"targets": "", "probed": ""}, '"a", "b" are no longer among the targets'),
        ({"probed": "", "skipped": ["probes"]}, '"a", "b" are no longer tapped (why)'),
        ({"probed": "b", "skipped": ["probes"]}, '"a" is no longer tapped (why)'),
        ({"skipped": ["misplaced"]}, "misplaced is no longer checked (why)"),
        ({"skipped": ["tap-wrong"]}, "tap-wrong is no longer checked (why)"),
        ({"skipped": ["target-unsafe"]}, "target-unsafe is no longer checked (why)"),
        ({"has_text": False}, "text-small is no longer checked"),
        ({"resizes": False}, "resize-stale is no longer checked"),
    ],
)
def test_less_coverage_is_an_error_and_more_is_not(less, says):
    why_not = dict.fromkeys(less.get("skipped", ()), "why")
    [finding] = check_coverage(covered(), covered(**less), why_not)
    assert (finding.code, finding.severity, finding.kind) == ("coverage-lost", "error", says)
    assert check_coverage(covered(**less), covered(), {}) == []
    assert check_coverage(covered(**less), covered(**less), why_not) == []
    assert check_coverage(None, covered(**less), why_not) == []


def test_a_new_target_does_not_make_up_for_a_lost_one():
    [finding] = check_coverage(covered(), covered("ac", "ac"), {})
    assert finding.targets == ("b",)


def test_orphans_are_the_recorded_cells_that_are_not_declared(project):
    for scene in ("menu", "shop", "torn"):
        project.record(scene, phone=picture(PHONE), till=picture(PHONE))
    (project.baselines / "torn/manifest.json").write_text("{")
    (project.baselines / "notes").mkdir()
    both = [key("phone"), key("till")]
    assert find_orphans(project.baselines, dict.fromkeys(["menu", "shop", "torn"], both)) == []
    assert find_orphans(project.baselines, {"menu": [key("phone"), "till/landscape"]}) == [
        "menu/till/portrait",
        "shop/phone/portrait",
        "shop/till/portrait",
        "torn/manifest.json",
    ]


@pytest.mark.parametrize(
    ("scenes", "devices", "left"),
    [
        ([], [], [0, 1, 2]),
        (["Menu"], [], [0]),
        (["sh*"], [], [1, 2]),
        ([], ["mine"], [1]),
        ([], ["phones"], [0, 1]),
    ],
)
def test_a_filter_hides_only_the_orphans_that_it_rules_out(scenes, devices, left):
    ids = ["menu/gone/portrait", "shop/mine/portrait", "shop/till/portrait"]
    own = {"mine": Device(size=PHONE, kind="phone"), "till": Device(size=PHONE, kind="tablet")}
    assert within_filters(ids, scenes, devices, own) == [ids[at] for at in left]
