"""All that one screen does: its buttons, and the ways out of it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.checks.frame import Frame
from harness.declare.steps import key, tap
from harness.explore.scan.drafts.anchored import Anchored
from harness.explore.scan.drafts.naming import label_target, title
from harness.explore.scan.screen.buttons import Behind, ButtonFinder, Tapped
from harness.explore.scan.screen.exits import Exit, Move, exit_of, through_pages
from harness.explore.scan.screen.hidden_buttons import Hunter
from harness.explore.scan.screen.keys import USUAL, try_keys
from harness.explore.scan.screen.source_hints import SourceHints
from harness.explore.scan.screen.tappable import MOST_BUTTONS, has_text, middle
from harness.explore.scan.screen.trying import Answer, Trier
from harness.imaging.grid import Pixels
from harness.screen_items import Look, same_screen
from harness.targets import Target
from harness.viewport import Point, Rect, Viewport

_GLIMPSE_FRAMES = 30
"""A screen that passes as soon as this is part of a transition."""
_SPLASH_FRAMES, _PLAY_FRAMES = 360, 600
"""How long a screen with no buttons, and a screen of play, are left to see what follows."""
_PROMPT = re.compile(r"tap|click|touch|press|start|continue|back|ok\b", re.IGNORECASE)
"""Where any tap will do, the step reads best if it aims at the text that asks for one."""


class FoundButton(NamedTuple):
    """A button that answers, or that should."""

    target: Target
    at: Point
    """The middle of its label, in pixels."""
    bounds: Rect


class Examined(NamedTuple):
    """One screen, and what it does."""

    looks: tuple[Look, ...]
    title: str
    """Its heading, if that would make a good name."""
    picture: Pixels
    buttons: Sequence[FoundButton] = ()
    exits: Sequence[Exit] = ()
    passes: Exit | None = None
    """The way to the screen that follows by itself."""
    splash: bool = False
    """Whether it does nothing but pass."""
    lasts: int = 0
    """For how many frames, if it passes."""
    takes_taps: bool = False
    """Whether any tap does anything, on a button or not."""
    dead: Sequence[str] = ()
    """The labels of what is drawn as a button, and does nothing."""
    untried: int = 0
    """How many of the things that are drawn were past the limit, and not tapped."""
    cut_short: bool = False
    """Whether time ran out before all had been tried."""
    anchored: Sequence[Anchored] = ()
    """The rules that stand for its buttons in numbers, if the game has no design size."""
    unplaced: int = 0
    """How many such buttons fit no rule, and are left out."""

    @property
    def targets(self) -> tuple[Target | Anchored, ...]:
        """Those of its scene."""
        rules = {rule.name: rule for rule in self.anchored}
        return tuple(rules.get(one.target.name, one.target) for one in self.buttons)

    def is_screen(self, look: Look) -> bool:
        """Whether `look`, reached by some other way, is this screen."""
        return any(same_screen(own, look, strictly=True) for own in self.looks)


def examine(trier: Trier, hints: SourceHints, before: Examined | None) -> Examined:
    """Try the taps and keys of the screen that `trier` is on, which `before` led to."""
    drawn = trier.idle.sights[0].drawn
    seen = Examined(trier.looks, title(drawn), Frame(trier.game).pixels, lasts=trier.lasts)
    if trier.passes and (trier.lasts < _GLIMPSE_FRAMES or _fills_in(trier, trier.passes)):
        return seen._replace(passes=exit_of(Move("a wait", (), trier.passes)), splash=True)
    finder = ButtonFinder(trier, list(_behind(before)) if before else ())
    tapped = finder.buttons()
    is_menu = all(one.answer.does != "opens" for one in tapped)
    keyed = try_keys(trier, drawn, hints.keys, is_menu)
    if _came_too_soon(finder, tapped, keyed):
        return seen
    _look_further(finder, tapped, keyed, hints, seen.picture)
    if before and not (tapped or finder.anywhere or trier.passes or trier.cut_short):
        tapped = finder.broken([button.bounds for button in before.buttons])
    return _summed_up(seen, finder, tapped, keyed)


def _look_further(
    finder: ButtonFinder,
    tapped: list[Tapped],
    keyed: Sequence[Move],
    hints: SourceHints,
    picture: Pixels,
) -> None:
    """Leave a screen alone if it may end by itself, and add to `tapped` the buttons that hide."""
    trier = finder.trier
    playing = trier.moves and (trier.looks[0].has_figures or not tapped)
    if (playing or not tapped) and not (trier.passes or trier.idle.ended or trier.is_late()):
        trier.leave_alone(_PLAY_FRAMES if playing else _SPLASH_FRAMES)
    if tapped or (hints.pointer and not trier.passes):
        stuck = not finder.anywhere and all(one.answer.does != "opens" for one in keyed)
        Hunter(finder, tapped, picture).hunt(by_picture=stuck or not playing, thorough=stuck)


def _came_too_soon(finder: ButtonFinder, tapped: Sequence[Tapped], keyed: Sequence[Move]) -> bool:
    """Whether a dead button, or a key on a screen with no way out, works after a wait."""
    trier = finder.trier
    trier.try_later([finder.step(middle(thing)) for thing in finder.dead(tapped)[:2]])
    if not (tapped or finder.anywhere) and all(one.answer.does == "changes" for one in keyed):
        tried = [one.tried for one in keyed]
        trier.try_later([key(name) for name in USUAL[:3] if (key(name),) not in tried])
    return trier.too_soon


def _summed_up(
    seen: Examined, finder: ButtonFinder, tapped: Sequence[Tapped], keyed: Sequence[Move]
) -> Examined:
    """`seen`, with what its taps and keys did."""
    trier = finder.trier
    buttons, moves = _buttons(finder, tapped)
    moves += [*keyed, *_other_moves(finder)]
    exits = list(map(exit_of, [*moves, *through_pages(trier, moves)]))
    passes, looks = trier.passes and exit_of(Move("a wait", (), trier.passes)), trier.looks
    later = passes and passes.look
    if later and buttons and _only_text_moved_on(looks[0], later):
        passes, looks = None, (*looks, later)
    return seen._replace(
        looks=looks,
        buttons=buttons,
        exits=[one for one in exits if one.does in ("opens", "quits", "crashes")],
        passes=passes,
        splash=bool(passes and not buttons and all(_only_skips(one, passes) for one in exits)),
        lasts=trier.lasts,
        takes_taps=bool(tapped or finder.anywhere),
        dead=[t.label.name for t in finder.dead(tapped) if t.label and not trier.cut_short],
        cut_short=trier.cut_short,
        untried=max(sum(map(has_text, finder.things)) - MOST_BUTTONS, 0),
    )


def _only_text_moved_on(now: Look, later: Look) -> bool:
    """Whether a screen has kept its heading while its tips or credits went by.

    One that shows a score and announces something is a game that has ended.
    """
    names = {word.name for word in now.words}
    ends = later.has_figures and any(w.loud and w.name not in names for w in later.words)
    return later.heading == now.heading != "" and not ends


def _fills_in(trier: Trier, passes: Answer) -> bool:
    """Whether the screen is only unfinished: the rest of it is about to come, under its heading."""
    now, soon = trier.looks[0], passes.sight.look
    grows = {word.name for word in now.words} < {word.name for word in soon.words}
    ends = any(word.loud and word not in now.words for word in soon.words) and now.has_figures
    return grows and now.heading == soon.heading and not ends


def buttons_of(trier: Trier) -> list[FoundButton]:
    """Only the buttons of the screen that `trier` is on."""
    finder = ButtonFinder(trier)
    tapped = finder.buttons()
    Hunter(finder, tapped, Frame(trier.game).pixels).hunt(by_picture=True, thorough=False)
    return _buttons(finder, tapped)[0]


def _behind(before: Examined) -> Iterator[Behind]:
    opens = {way.name: way.look for way in before.exits}
    for target, _, bounds in before.buttons:
        if look := opens.get(target.name):
            yield Behind(target.name, bounds, look)


def _other_moves(finder: ButtonFinder) -> Iterator[Move]:
    """What a tap in no particular place does, and a crash that needs no input."""
    for at, answer, *_ in finder.anywhere[:1]:
        prompts = (t for t in finder.things if t.label and _PROMPT.search(t.label.name))
        target = next((label_target(finder.drawn, thing) for thing in prompts), None)
        by_label = (tap(target.name, nth=target.nth),) if target else None
        yield Move("any tap", (finder.step(at),), answer, by_label)
    if finder.trier.idle.stop:
        yield Move("a wait", (), Answer("crashes", finder.trier.idle))


def _only_skips(one: Exit, passes: Exit) -> bool:
    """Whether `one` is all in keeping with a splash, which may be skipped or quit."""
    skips = one.look and passes.look and same_screen(one.look, passes.look, strictly=True)
    return bool(skips) or one.does in ("nothing", "quits", "crashes")


def _buttons(
    finder: ButtonFinder, tapped: Sequence[Tapped]
) -> tuple[list[FoundButton], list[Move]]:
    """A target for each of `tapped`, in reading order, and what each does."""
    viewport, buttons, moves = finder.trier.game.view.screen.viewport, [], []
    ordered = sorted(tapped, key=lambda one: _reading_place(one, tapped))
    named = [one.button and label_target(finder.drawn, one.button) for one in ordered]
    names = _spare_names(named.count(None))
    for one, target in zip(ordered, named, strict=True):
        assert one.button
        exact, label = (finder.step(one.at),), target.name if target else ""
        target = target or _in_numbers(next(names), one, viewport)
        # A hit box that misses its button's middle can be reached only by its own place.
        steps = exact if one.beside else (tap(target.name, nth=target.nth),)
        buttons.append(FoundButton(target, one.at, one.button.bounds))
        moves.append(Move(target.name, exact, one.answer, steps, label))
    return buttons, moves


def _reading_place(one: Tapped, among: Sequence[Tapped]) -> tuple[float, float]:
    """Its row, which is that of the highest button beside it, and its place along that."""
    assert one.button
    box = one.button.bounds
    middles = (other.button.bounds.center[1] for other in among if other.button)
    return min(y for y in middles if box.y <= y <= box.bottom), box.x


def _spare_names(count: int) -> Iterator[str]:
    return (f"button {number + 1}" if count > 1 else "button" for number in range(count))


def _in_numbers(name: str, tapped: Tapped, viewport: Viewport) -> Target:
    assert tapped.button
    face, box = tapped.button.face, viewport.rect_to_design(tapped.button.bounds)
    x, y, width, height = map(round, box)
    if face and face.form == "round" and abs(width - height) <= 2:
        return Target(name, center=(x + width / 2, y + height / 2), radius=min(width, height) / 2)
    return Target(name, (x, y, max(width, 1), max(height, 1)))
