"""When a target that leaves for another screen is said to lead somewhere else."""

import pytest

from harness.checks.taps.program.destinations import destination_of
from harness.checks.taps.program.outcomes import changed_outcomes
from harness.results.evidence import Lead
from harness.results.outcomes import CHANGES, LEAVES, QUITS, Outcome
from tests.checks.taps.observations import MENU, box, glimpse, page

RED = (160, 30, 30)
SCENERY = [box(10 * n, 13 * n, 200, 90, (9 * n, 100, 100)) for n in range(20)]


def leaves(items):
    return Outcome((LEAVES,), destination_of(glimpse(items)))


def changes(before, after, other=("Credits", "Back")):
    recorded = {"Options": leaves(before), "Other": leaves(page(*other))}
    return changed_outcomes(recorded, {"Options": leaves(after)}, destination_of(glimpse(MENU)))


WORDS = "Options", "Music", "Controls", "Back"
OPTIONS = page(*WORDS)


@pytest.mark.parametrize(
    ("after", "is_changed"),
    [
        pytest.param(OPTIONS, False, id="as it was"),
        pytest.param(page("Optionen", "Musik", "Tasten", "Ende"), False, id="translated"),
        pytest.param(page(*WORDS, top=260, x=90, colour=RED), False, id="redesigned"),
        pytest.param(page("Options", "Sound", "Keys", "Back", top=200), False, id="a bit of both"),
        pytest.param(page("Options", "Music", "Help", "Controls", "Back"), False, id="added to"),
        pytest.param(page("Credits", "Back"), True, id="another target's"),
        pytest.param(page("Shop", "Drill", "Lamp", "Rope", "Back"), True, id="in the same style"),
        pytest.param(page("Scores", "Back"), True, id="an unknown one"),
        pytest.param(page("Shop", "Buy", "Sell", "Leave", colour=RED)[:2], True, id="unlike"),
    ],
)  # fmt: skip
def test_a_screen_is_known_again(after, is_changed):
    assert bool(changes(OPTIONS, after)) == is_changed


def test_scenery_in_common_does_not_make_two_screens_one():
    assert changes([*SCENERY, *OPTIONS[1:]], [*SCENERY, *page("0", "Menu", x=60, top=380)[1:]])


def test_two_levels_that_are_swapped():
    assert changes(page("Level 1"), page("Level 2"), other=["Level 2"])


def test_the_finding_says_what_it_did_and_what_it_does():
    here, now = destination_of(glimpse(MENU)), {"Options": Outcome((QUITS,)), "New": Outcome(())}

    [finding] = changed_outcomes({"Options": leaves(OPTIONS)}, now, here)

    assert finding.code == "tap-changed"
    assert finding.leads == (Lead("Options", 'leaves for the screen with "Options"', "quits"),)


@pytest.mark.parametrize(
    ("less", "more", "changed"),
    [
        pytest.param(("-5", "+6"), ("-5", "+4"), ["Less", "More"], id="swapped"),
        pytest.param(("-6", "+5"), ("-6", "+7"), [], id="another start"),
        pytest.param(("-five", "+four"), ("-five", "+six"), [], id="reworded"),
    ],
)
def test_two_targets_that_change_this_screen(less, more, changed):
    def both(less, more):
        return {"Less": Outcome((CHANGES,), text=less), "More": Outcome((CHANGES,), text=more)}

    recorded, here = both(("-5", "+4"), ("-5", "+6")), destination_of(glimpse(MENU))

    assert [f.targets[0] for f in changed_outcomes(recorded, both(less, more), here)] == changed
