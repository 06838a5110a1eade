"""After any change of size, picture and taps must equal those of a fresh start."""

import pytest

from harness.declare.steps import resize, rotate, tap
from tests.corpus.bench import codes, said
from tests.corpus.games import faults, twins
from tests.corpus.games.menu import Menu

CHANGES = {
    "rotation": {"steps": [rotate()]},
    "split view": {"steps": [resize(1, 0.5)]},
    "wrong first frame": {"start_size": (300, 300)},
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_picture_laid_out_for_the_old_size_is_stale(check, kind, change):
    settings = CHANGES[change] | {"targets": ()}

    stale = check(kind, faults.IgnoresResize, **settings)
    assert "the picture differs from a fresh start" in said(stale, "resize-stale")
    assert codes(check(kind, Menu, **settings)) == ""


def test_taps_mapped_for_the_old_size_are_stale(check, kind):
    result = check(kind, faults.InputKeepsOldSize, steps=[resize(300, 500)])

    assert 'answer otherwise than after a fresh start at this size: "options"' in said(
        result, "resize-stale"
    )


def test_taps_that_miss_on_a_fresh_start_too_are_not_blamed_on_the_resize(check):
    assert "resize-stale" not in codes(check("scene", faults.RawPositions, steps=[rotate()]))


def test_where_an_earlier_tap_left_the_cursor_is_not_stale(check, kind):
    assert codes(check(kind, twins.OwnCursor, steps=[tap(200, 20), rotate()], targets=())) == ""
