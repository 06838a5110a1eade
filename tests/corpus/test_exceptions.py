"""What a cell did not check, and what the project allows, is said and never hidden."""

import pytest
from msgspec.structs import replace

from harness import Allow
from harness.declare.steps import resize
from harness.results.run import Results
from tests.corpus.bench import DESKTOP, PHONE, codes
from tests.corpus.games import faults
from tests.corpus.games.menu import Menu


@pytest.mark.parametrize(
    ("device", "settings", "unchecked", "reason"),
    [
        (PHONE, {"targets": ()}, "probes", "the scene has no targets"),
        (replace(PHONE, pointer="none"), {}, "probes", "the device has no pointer"),
        (replace(PHONE, scale=None), {}, "target-small", "the device's scale is unknown"),
        (DESKTOP, {}, "target-unsafe", "the device's insets are unknown"),
    ],
)
def test_a_check_that_cannot_be_made_is_listed_and_the_rest_still_run(
    check, device, settings, unchecked, reason
):
    result = check("scene", faults.BarsNeverCleared, device, **settings)

    assert unchecked in result.not_checked
    assert result.why_not[unchecked] == reason
    assert codes(result) == "bars-dirty"


@pytest.mark.parametrize(
    ("scope", "left"),
    [
        ({}, []),
        ({"scene": "CASE"}, []),
        ({"scene": "other"}, ["play", "options"]),
        ({"target": "play"}, ["options"]),
        ({"device": "Phone"}, []),
        ({"device": "tablets"}, []),
        ({"device": "desktops"}, ["play", "options"]),
    ],
    ids=str,
)
def test_an_allowance_covers_its_scope_and_no_more(check, scope, left):
    allow = Allow("tap-missed", "being rewritten", **scope)
    result = check("scene", faults.BarNotSubtracted, replace(PHONE, kind="tablet"), allow=[allow])

    assert [name for finding in result.findings for name in finding.targets] == left
    assert result.status == ("failed" if left else "passed")
    assert [finding.reason for finding in result.allowed] == ["being rewritten"] * (len(left) < 2)


def test_an_allowance_covers_no_other_code(check):
    result = check("scene", faults.Overlapping, allow=[Allow("tap-missed", "x", target="play")])

    assert codes(result) == "target-overlap"


def test_a_finding_about_two_targets_needs_both_allowed(check):
    allow = [Allow("resize-stale", "being rewritten", target="play")]
    result = check("scene", faults.InputKeepsOldSize, steps=[resize(300, 500)], allow=allow)

    assert "resize-stale" in codes(result)


def test_an_allowance_that_matches_nothing_is_reported_and_fails_a_strict_run(check):
    allow = [Allow("tap-missed", "being rewritten", target="play")]
    broken, mended = (check("scene", game, allow=allow) for game in (faults.OldHitArea, Menu))

    assert Results(version=1, cells=[broken, mended]).unused_allowances == []
    stale = Results(version=1, cells=[mended])
    assert stale.unused_allowances == ["tap-missed for play (being rewritten)"]
    assert (stale.exit_status, replace(stale, strict=True).exit_status) == (0, 1)
    assert replace(stale, whole=False).unused_allowances == []


@pytest.mark.parametrize(
    ("code", "reason", "complaint"),
    [("tap-missed", " ", "needs a reason"), ("picture-changed", "x", "picture-changed")],
)
def test_an_allowance_needs_a_reason_and_a_code_that_may_be_allowed(code, reason, complaint):
    with pytest.raises(ValueError, match=complaint):
        Allow(code, reason)
