import pytest

from harness.checks.text.changes import in_words, label_changes
from harness.results.labels import RecordedLabel


def label(text, x=20, y=100, size=20, colour="#ffffff"):
    return RecordedLabel(text, (x, y, 10 * len(text), 14), size, colour)


PLAY, QUIT = label("Play"), label("Quit", y=200)


@pytest.mark.parametrize(
    ("was", "now", "says"),
    [
        ([PLAY], [PLAY], ""),
        ([label("Coins 4130")], [label("Coins 4180")], '"Coins 4130" became "Coins 4180"'),
        ([PLAY, QUIT], [label("Play", y=112), QUIT], '"Play" moved 12 down'),
        (
            [PLAY, QUIT],
            [label("Play", 17), label("Quit", 17, 200)],
            '"Play" and "Quit" moved 3 left',
        ),
        ([PLAY], [QUIT], '"Play" vanished; "Quit" appeared'),
        ([PLAY], [label("Play", size=24)], '"Play" grew from 20 to 24'),
        (
            [PLAY],
            [label("Play", colour="#ff0000")],
            '"Play" turned #ff0000',
        ),
        (
            [PLAY, QUIT],
            [label("Play", colour="#ff0000"), label("Quit", y=200, colour="#ff0000")],
            '"Play" and "Quit" turned #ff0000',
        ),
        (
            [PLAY, label("Play", y=300)],
            [label("Play", y=301)],
            '"Play" moved 1 down; "Play" vanished',
        ),
        (
            [label(name, y=30 * row) for row, name in enumerate("abcde")],
            [label(name, y=30 * row) for row, name in enumerate("vwxyz")],
            '"a" became "v"; "b" became "w"; "c" became "x"; 2 more of its labels changed',
        ),
    ],
)
def test_a_change_is_told_in_labels(was, now, says):
    assert in_words(label_changes(was, now)) == says
