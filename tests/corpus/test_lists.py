"""The rows of a list that scrolls."""

import pytest

from tests.corpus.bench import codes, said
from tests.corpus.games import lists

BY_LABEL = {"targets": lists.FRUIT[:4]}


@pytest.mark.parametrize("game", [lists.RunsOffScreen, lists.Clipped])
def test_rows_that_are_out_of_view_are_no_fault(check, kind, game):
    result = check(kind, game)

    assert (codes(result), result.not_checked) == ("", [])


def test_rows_past_the_edge_of_a_list_that_does_not_scroll_are(check):
    assert "target-offscreen" in codes(check("scene", lists.NeverScrolls))


def test_a_row_that_answers_where_it_is_clipped_away(check, kind):
    result = check(kind, lists.AnswersPastClip)

    assert codes(result) == "tap-stray"
    assert "where the list has clipped it away" in said(result)


def test_so_does_one_that_is_found_by_its_label(check):
    assert codes(check("program", lists.Clipped, **BY_LABEL)) == ""
    assert codes(check("program", lists.AnswersPastClip, **BY_LABEL)) == "tap-stray"


def test_a_drag_that_also_taps(check, kind):
    result = check(kind, lists.DragAlsoTaps)

    assert codes(result) == "tap-stray"
    assert "a drag that scrolls the list also taps" in said(result)
