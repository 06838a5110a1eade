"""How cells are shared among workers."""

from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from harness.gate.sharing import CellQueue


def queue(scenes, **seconds):
    """`scenes` has a letter for each cell."""
    return CellQueue([SimpleNamespace(scene=SimpleNamespace(id=id)) for id in scenes], seconds)


def test_one_worker_takes_the_cells_in_order():
    assert list(queue("aabbbc").share()) == [0, 1, 2, 3, 4, 5]


def test_the_longest_scenes_go_first_and_whole():
    cells = queue("aabbcc", a=1, b=3, c=2)
    first, second = cells.share(), cells.share()
    assert [(next(first), next(second)) for _ in range(2)] == [(2, 4), (3, 5)]


def test_an_idle_worker_takes_the_later_half_of_what_another_has_left():
    cells = queue("a" * 7)
    first, second = cells.share(), cells.share()
    assert [(next(first), next(second)) for _ in range(3)] == [(0, 4), (1, 5), (2, 6)]


def test_a_dropped_queue_hands_out_no_more():
    cells = queue("aab")
    share = cells.share()
    next(share)
    cells.drop()
    assert list(share) == list(cells.share()) == []


@settings(max_examples=50, derandomize=True)
@given(st.text("abc", max_size=20), st.lists(st.integers(0, 2), max_size=30))
def test_each_cell_is_handed_out_once_in_whatever_order_workers_ask(scenes, turns):
    cells = queue(scenes)
    shares = [cells.share() for _ in range(3)]
    taken = [index for turn in turns if (index := next(shares[turn], None)) is not None]
    taken += [index for share in shares for index in share]
    assert sorted(taken) == list(range(len(scenes)))
