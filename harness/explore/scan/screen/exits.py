"""The ways out of a screen: input that has been tried, and the steps that would repeat it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.declare.steps import Step, wait
from harness.explore.scan.screen.trying import Answer, Does, Trier
from harness.explore.scan.screen.wait_steps import rest_frame, waits
from harness.explore.scan.screen.watching import Sight
from harness.runner import Stopped
from harness.screen_items import Look, texts
from harness.screen_items.screens import plain, scrolled_rows

_STEP_FRAMES = 5
"""A tap or a key lasts at least this long, so that a crash as soon needs no `wait` after it."""
_MOST_PAGES, _MOST_PAGERS = 8, 2
"""How many times in a row one input is given, and for how many of a screen's inputs."""
_PAGE_PATIENCE = 30
_ONWARD = re.compile(r"next|continue", re.IGNORECASE)


class Move(NamedTuple):
    """Some input, or a wait, and what it did."""

    name: str
    """The button's label, or words such as "Escape key"."""
    tried: tuple[Step, ...]
    answer: Answer
    by_label: tuple[Step, ...] | None = None
    """Steps that should do the same, and would read better."""
    label: str = ""
    """The game's own word for where it leads, if it has one."""


class Exit(NamedTuple):
    """A `Move` that opens a screen, quits or crashes."""

    name: str
    does: Does
    steps: tuple[Step, ...]
    """By label where they can be, and with the wait that follows."""
    exactly: tuple[Step, ...]
    """The same in points and frames, as it was tried."""
    look: Look | None = None
    """Of the screen that it opens."""
    stop: Stopped | None = None
    """Its crash."""
    label: str = ""


def exit_of(move: Move) -> Exit:
    """The steps of `move`, up to the screen that it opens or the frame in which it crashes."""
    name, tried, (does, film), by_label, label = move
    steps = by_label or tried
    if does == "opens":
        frames, look = rest_frame(film.sights), film.sights[-1].look
        exactly = (*tried, *[wait(frames)] * bool(frames))
        return Exit(name, does, (*steps, *waits(film.sights)), exactly, look, label=label)
    late = (wait(len(film.beats) + 1),) * (len(film.beats) >= _STEP_FRAMES * len(tried))
    return Exit(name, does, steps + late, tried + late, stop=film.stop, label=label)


def through_pages(trier: Trier, moves: Sequence[Move]) -> Iterator[Move]:
    """Repeat those of `moves` that turn a page, as in a story, until they lead somewhere."""
    first = texts(trier.idle.sights[0].drawn)
    for move in [move for move in moves if _turns_page(move, trier.idle.sights[0])][:_MOST_PAGERS]:
        pages = [first, texts(move.answer.sight.drawn)]
        for times in range(2, _MOST_PAGES + 1):
            answer = trier.attempt(move.tried * times, _PAGE_PATIENCE)
            if answer.does != "changes":
                by_label = move.by_label and move.by_label * times
                yield Move(f"{move.name} x{times}", move.tried * times, answer, by_label)
                break
            if (page := texts(answer.sight.drawn)) in pages:
                break
            pages.append(page)


def _turns_page(move: Move, start: Sight) -> bool:
    """Whether `move` stays on the screen, keeps its own label, and changes some other words."""
    if move.answer.does != "changes" or len(move.tried) != 1:
        return False
    if scrolled_rows(start.look, move.answer.sight.look) > 1:
        return False
    before, after = texts(start.drawn), texts(move.answer.sight.drawn)
    if move.label in before and move.label not in after:
        return False
    reworded = set(map(plain, before)) != set(map(plain, after))
    return reworded or (after != before and bool(_ONWARD.search(move.label)))
