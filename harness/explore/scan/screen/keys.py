"""Finding what keys do on a screen, and walking a menu that only keys work."""

import re
from collections.abc import Iterator, Sequence

from harness.declare.steps import Step, key, text
from harness.explore.scan.screen.exits import Move
from harness.explore.scan.screen.trying import IDLE_FRAMES, Answer, Trier
from harness.protocol.drawn import Drawn
from harness.screen_items import labels

USUAL = ("return", "space", "escape", "down", "up", "left", "right")
_PATIENCE = 30
"""Frames. Keys that steer answer on every screen of play, so they get less time than a tap."""
_LONGEST_MENU, _GLANCE = 8, 3
"""How many items are tried: of a menu, and of what is more likely a screen of play."""
_ARROWS = ("down", "right", "s", "up")
_ON_SCREEN = re.compile(r"(?:press|hit) \W?(\w)\b|[\[(<](\w)[\])>]|^(\w) ?[-:.)=] ", re.IGNORECASE)


def try_keys(trier: Trier, drawn: Drawn, others: Sequence[str], is_menu: bool) -> list[Move]:
    """What the usual keys do, and any that the screen names, and `others`.

    `is_menu` says that it may be a menu that takes no taps, whose items are then chosen in turn.
    """
    hinted = (_ON_SCREEN.findall(label.name) for label in labels(drawn))
    named = ("".join(groups).lower() for found in hinted for groups in found)
    names = list(dict.fromkeys([*USUAL, *filter(str.isascii, named), *others]))
    # A screen with no buttons may be one that is redrawn only now and then.
    patience = IDLE_FRAMES if is_menu and not trier.moves else _PATIENCE
    answers = trier.sieve([key(name) for name in names], patience)
    pressed = {names[index]: answer for index, answer in answers}
    found = [Move(f"{name.title()} key", (key(name),), one) for name, one in pressed.items()]
    if is_menu:
        found += _walk_menu(trier, drawn, pressed)
    if "return" not in pressed or pressed["return"].does == "changes":
        found += _enter_a_name(trier)
    return found


def _walk_menu(trier: Trier, drawn: Drawn, pressed: dict[str, Answer]) -> Iterator[Move]:
    """Move a menu's highlight to each item in turn, and choose it."""
    confirm = next((name for name in ("return", "space") if name in pressed), "return")
    arrows = [name for name in _ARROWS if name in pressed and pressed[name].does == "changes"]
    answers = [pressed[confirm]] if confirm in pressed else []
    is_menu = not trier.moves or any(answer.does != "changes" for answer in answers)
    for times in range(1, (_LONGEST_MENU if is_menu else _GLANCE) * bool(arrows)):
        moves = (key(arrows[0]),) * times
        answer = trier.attempt((*moves, key(confirm)), _PATIENCE)
        if answer.does != "changes":
            if answer.does == "opens" and any(map(answer.is_twin, answers[:1] + answers[-1:])):
                return  # It has come round, or stopped at the last item.
            name = f"{arrows[0].title()} key{f' x{times}' * (times > 1)}, {confirm.title()} key"
            yield Move(name, (*moves, key(confirm)), answer, label=_chosen(trier, drawn, moves))
        answers.append(answer)


def _chosen(trier: Trier, drawn: Drawn, moves: Sequence[Step]) -> str:
    """The last of the texts that look different once `moves` have moved a menu's highlight."""
    moved = trier.attempt(moves, patience=0)
    if moved.film.ended:
        return ""
    before = {(label.name, label.item.colour, label.item.size) for label in labels(drawn)}
    after = labels(moved.sight.drawn)
    lit = [one.name for one in after if (one.name, one.item.colour, one.item.size) not in before]
    return lit[-1] if len(lit) == 2 else ""


def _enter_a_name(trier: Trier) -> Iterator[Move]:
    """Many games ask for a name, and go no further without one."""
    typing = text("Ada")
    typed = trier.attempt([typing], patience=0)
    shown = labels(typed.sight.drawn) if typed.does == "changes" else []
    if any(typing.text.lower() in label.name.lower() for label in shown):
        steps = typing, key("return")
        yield Move("a name, Return key", steps, trier.attempt(steps))
