import pytest
from msgspec.structs import replace

from harness.targets import Affine, PlacedTarget, Target
from harness.viewport import Bounded, ExpandThenStretch
from tests.checks.layout.layouts import PLAIN, codes, findings, turned

PLAY = Target("play", (100, 100, 60, 60))
STRETCHED = {"design": (400, 400), "policy": "stretch"}


def scaled(across, down):
    return PlacedTarget(PLAY, Affine(a=across, d=down))


def test_a_stretch_that_the_policy_did_not_ask_for_is_distorted():
    [finding] = findings(scaled(1, 1.2))
    assert (finding.code, finding.severity, finding.targets) == ("distorted", "error", ("play",))
    assert (finding.required, finding.found, finding.source) == (
        "at most 5.0%",
        "20.0%",
        "the max_distortion setting",
    )
    assert codes(scaled(1.2, 1.2)) == []


def test_the_limit_is_a_setting():
    assert codes(scaled(1.05, 1)) == codes(scaled(1.2, 1), max_distortion=0.2) == []
    assert codes(scaled(1.06, 1)) == codes(scaled(1.21, 1), max_distortion=0.2) == ["distorted"]


def test_under_stretch_a_layer_may_follow_the_policy_or_keep_its_shape():
    assert codes(PLAY, **STRETCHED) == codes(scaled(1, 1), **STRETCHED) == []
    assert codes(scaled(1, 2.5), **STRETCHED) == codes(scaled(2, 1), **STRETCHED) == ["distorted"]


def test_a_spin_or_a_mirror_is_no_distortion_but_a_shear_is():
    assert codes(turned(PLAY, 30)) == codes(PlacedTarget(PLAY, Affine(a=-1, tx=400))) == []
    assert codes(PlacedTarget(PLAY, Affine(b=0.2))) == ["distorted"]


@pytest.mark.parametrize(
    ("policy", "result"),
    [
        (Bounded((800, 480), (854, 600)), "it shows 1120x480 units"),
        (ExpandThenStretch((854, 600)), "854x480 units are stretched by 31.1%"),
    ],
)
def test_a_shape_outside_a_bounded_policy_is_a_warning(policy, result):
    options = {"design": (800, 480), "policy": policy}
    [finding] = findings(on=replace(PLAIN, size=(2520, 1080)), **options)
    assert (finding.code, finding.severity) == ("unsupported-shape", "warning")
    assert (finding.found, finding.source) == ("2.33:1", "the scene's policy")
    assert "800x480" in finding.required
    assert result in finding.message
    assert codes(on=replace(PLAIN, size=(1920, 1080)), **options) == []
