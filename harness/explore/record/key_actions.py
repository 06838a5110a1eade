"""From live keys, which may overlap, to steps, which come one after another."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from harness.declare.steps import Key, key, text
from harness.explore.record.take import Action, Moment
from harness.screen_items import texts

BRIEF_FRAMES = 12
"""A key that is down for no longer was struck, and not held."""
_MODIFIERS = ("shift", "ctrl", "alt", "meta")


class KeyPress(NamedTuple):
    """One key, from going down to coming up."""

    name: str
    before: Moment
    end: int

    @property
    def start(self) -> int:
        return self.before.frame

    @property
    def is_modifier(self) -> bool:
        return self.name.endswith(_MODIFIERS)

    @property
    def is_held(self) -> bool:
        return self.is_modifier or self.end - self.start > BRIEF_FRAMES


def key_actions(presses: Sequence[KeyPress]) -> Iterator[Action]:
    """The steps for `presses`. A key that is pressed while others are held joins them.

    So a jump during a run is `key("right")`, `key("right+space")` and `key("right")`.
    """
    ordered = sorted(presses, key=lambda press: press.start)
    for index, press in enumerate(ordered):
        later = [other for other in ordered[index + 1 :] if other.start < press.end]
        held = [other for other in ordered[:index] if other.is_held and press.start < other.end]
        if not (press.is_modifier and later):
            yield from _stretches(press, held, later)


def _stretches(
    press: KeyPress, held: Sequence[KeyPress], later: Sequence[KeyPress]
) -> Iterator[Action]:
    """The steps for one press: one for each stretch in which the same keys are `held` with it.

    While a `later` press joins a held one, the step is that later one's.
    """
    others = [*later, *held] if press.is_held else []
    changes = {frame for other in others for frame in (other.start, other.end)}
    inner = sorted(frame for frame in changes if press.start < frame < press.end)
    for start, end in pairwise([press.start, *inner, press.end]):
        if not (press.is_held and any(one.start <= start < one.end for one in later)):
            names = [one.name for one in (*held, press) if start < one.end or one is press]
            yield Action(key("+".join(names), max(end - start, 1)), start, press.before)


def with_typing(actions: Sequence[Action], last: Moment) -> list[Action]:
    """`actions`, with `text` for each run of keys that the game then shows as a word.

    Any other run is play, such as W, A, S and D. `last` is the screen after them all.
    """
    joined: list[Action] = []
    done = 0
    for typed, group in groupby(actions, key=lambda action: bool(_character(action))):
        run = list(group)
        done += len(run)
        word = "".join(map(_character, run))
        after = actions[done].before if done < len(actions) else last
        if typed and run[1:] and _shows(after, word) and not _shows(run[0].before, word):
            run = [run[0]._replace(step=text(word))]
        joined += run
    return joined


def _character(action: Action) -> str:
    if not isinstance(action.step, Key):
        return ""
    *held, name = str(action.step.key).replace("space", " ").split("+")
    if len(name) != 1 or not all(one.endswith("shift") and name.isalpha() for one in held):
        return ""
    return name.upper() if held else name


def _shows(seen: Moment, word: str) -> bool:
    return any(word.strip().casefold() in shown.casefold() for shown in texts(seen.drawn))
