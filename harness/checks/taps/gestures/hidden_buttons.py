"""button-hidden: a button of another screen answers here, though it is not drawn."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from harness.checks.cell_run import CellRun
from harness.checks.layout.shape import region
from harness.checks.taps.gestures.trial import Trial, Trials
from harness.declare.scene_spec import SceneSpec
from harness.engine import gestures, hit_areas
from harness.engine.screen import tapper_for
from harness.engine.tapper import Tapper
from harness.protocol.drawn import Item
from harness.protocol.experiments import SourceLine
from harness.protocol.inputs import Pixel
from harness.results.findings import BUTTON_HIDDEN, Finding
from harness.runner import Game, Stopped
from harness.screen_items import candidates
from harness.screen_items.labels import most_veiled, whole
from harness.screen_items.rects import area, fits, holds, margins
from harness.viewport import Box, Rect, Size

_MOST_LABELS = 12
"""Of a scene that lists no targets: how many are taken for buttons, the likeliest first."""
_SLACK = 0.25
"""The share of a hit area's shorter side by which its button, as drawn, may differ from it."""
_ROUNDING = 3
"""Pixels by which two measurements of one hit area may differ."""
_FIX = "Test a button only while its screen is on top."


class _Elsewhere(NamedTuple):
    """A button of another scene, which `game` shows."""

    name: str
    box: Rect
    """In design units."""
    game: Game
    is_drawn: bool
    """Whether it has a look of its own there, and is not just a place in a backdrop."""


def hidden_buttons(trials: Trials) -> list[Finding]:
    """A finding for each button of the game's other scenes that answers in this one, unseen."""
    run = trials.run
    if not (scenes := run.context.shared.destinations.with_targets(run.cell.scene)):
        return []
    if not (run.game.view.targets or hit_areas.reads_pointer(trials.here.tapper)):
        return []
    return trials.shared.once(_answering, list(_buttons_of(scenes, run)))


def _buttons_of(scenes: Sequence[SceneSpec], run: CellRun) -> Iterator[_Elsewhere]:
    """The buttons of `scenes`, at the design size of the cell, or on its device if it has none."""
    destinations, view = run.context.shared.destinations, run.game.view
    # Where buttons are does not depend on the controls, so that all cells can share one launch.
    desktop = view._replace(device=replace(view.device, kind="plain", pointer="mouse"))
    likes = [view] if run.cell.scene.policy == "screen" else [desktop, view]
    for scene in scenes:
        if not (
            game := next(filter(None, (destinations.launched(scene, one) for one in likes)), None)
        ):
            continue
        window = game.view.fixed_size or game.view.screen.size
        if view.fixed_size and not _have_one_shape(view.fixed_size, window):
            continue  # No place in that window is a place in this one.
        viewport = game.view.screen.viewport
        targets = [placed for placed in game.view.targets if placed.enabled]
        boxes = [(one.name, one.bounds, one.origin in ("button", "bare")) for one in targets]
        if not boxes:  # They are to be found by tapping, which would cost far more.
            drawn = candidates(game.drawn())
            boxes = [(one.label.name, one.bounds, True) for one in drawn if one.label]
            del boxes[_MOST_LABELS:]
        for name, box, is_drawn in boxes:
            yield _Elsewhere(name, viewport.rect_to_design(box), game, is_drawn)


def _have_one_shape(window: Size, other: Size) -> bool:
    return window[0] * other[1] == window[1] * other[0]


def _answering(trial: Trial, buttons: list[_Elsewhere]) -> Iterator[Finding]:
    tapper, reported = trial.tapper, list[Rect]()
    tried = [(one, places) for one in buttons if (places := _free_places(trial, one))]
    middles, known = dict.fromkeys(places[0] for _, places in tried), tapper.experiments
    taps = [tapper.tap(at) for at in middles if not (known.knows_alike_taps and tapper.is_miss(at))]
    if not taps or trial.ignores(taps):
        return
    tapper_of = cache(partial(tapper_for, shortcuts=tapper.shortcuts))
    for button, (at, *others) in tried:
        if any(box.contains(at) for box in reported) or tapper.is_miss(at):
            continue
        # On a board or a field, each place does something of its own.
        if others and all(tapper.signature(other) != tapper.signature(at) for other in others):
            continue
        if not (tapper.quick_effect(at) and _acts_as(tapper, tapper_of(button.game), at)):
            continue
        box = hit_areas.area_around(tapper, at, trial.viewport.rect_to_device(button.box))
        veils = _veils_over_button(trial, box)
        if all(veils) and _has_area(tapper, tapper_of(button.game), box):
            reported.append(box)
            yield _finding(button, region(box, trial.viewport), is_veiled=bool(veils))


def _finding(button: _Elsewhere, place: Box, is_veiled: bool) -> Finding:
    """A game may mean the buttons behind a dialog to work, so that is only a warning."""
    kind = "is behind a dialog" if is_veiled else "is not drawn"
    what = f'"{button.name}", of the scene {button.game.scene.id}, answers here though it {kind}.'
    finding = Finding(BUTTON_HIDDEN, "error", what, (button.name,), kind, (place,), fix=_FIX)
    return replace(finding, severity="warning") if is_veiled else finding


def _free_places(trial: Trial, button: _Elsewhere) -> list[Pixel]:
    """The middle and the ends of `button`, less any place where this screen has a button.

    A hit area that was only taken for a painted button does not count against one that is drawn.
    """
    box, screen = trial.viewport.rect_to_device(button.box), trial.tapper.screen.drawn.screen
    same_design = button.game.view.screen.viewport.design == trial.viewport.design
    if not (same_design and all(_veils_over_button(trial, box))):
        return []
    shares = (0.5, 0.5), (0.15, 0.3), (0.85, 0.7)
    places = (gestures.pixel((box.x + x * box.width, box.y + y * box.height)) for x, y in shares)
    own = [o for name, o in trial.boxes.items() if not (button.is_drawn and name in trial.painted)]
    return [at for at in places if screen.contains(at) and not any(o.contains(at) for o in own)]


def _veils_over_button(trial: Trial, box: Rect) -> list[bool]:
    """For each thing that could be drawn as a button at `box`, whether it is behind a dialog."""
    drawn, slack = trial.tapper.screen.drawn, _SLACK * min(box.size)
    if drawn.unseen - {"glyph-images"}:
        return [False]  # Anything could be.

    def is_its_look(item: Item, bounds: Rect) -> bool:
        left, top, right, bottom = margins(box, bounds)
        across, level = abs(left - right) <= 2 * slack, abs(top - bottom) <= 2 * slack
        if item.kind == "text":
            return holds(box, bounds, slack) and level and (across or left <= 2 * slack)
        is_padded = holds(box, bounds) and across and level and 4 * area(bounds) >= area(box)
        return is_padded or fits(box, bounds, slack)

    looks = [i for i in drawn.items if is_its_look(i, i.bounds) or is_its_look(i, whole(i))]
    most = most_veiled(drawn) if looks else 0
    return [item.veiled > most for item in looks]


def _acts_as(here: Tapper, there: Tapper, at: Pixel) -> bool:
    """Whether a tap has an effect, or runs lines of its own, that it does on the other screen."""
    place = gestures.pixel(_carried(Rect(*at, 1, 1), here, there).center)
    mine = here.quick_effect(at)
    try:
        theirs = there.quick_effect(place)
    except Stopped:
        return False  # That scene's own cells report its crash.
    if not (mine and theirs):
        return False
    return bool(mine.outline & theirs.outline or _own_code(here, at) & _own_code(there, place))


def _own_code(tapper: Tapper, at: Pixel) -> frozenset[SourceLine]:
    """The lines that a tap runs, and one on an empty place does not."""
    usual = (tapper.signature(empty).code for empty in tapper.screen.empty_places[:1])
    return tapper.signature(at).code.difference(*usual)


def _has_area(here: Tapper, there: Tapper, box: Rect) -> bool:
    """Whether the other screen answers in just the area `box` too. No field or board would."""
    wanted = _carried(box, here, there)
    place = gestures.pixel(wanted.center)
    with suppress(Stopped):
        if hit_areas.could_be_button(box, here.screen.drawn) and there.quick_effect(place):
            return fits(hit_areas.area_around(there, place, wanted), wanted, _ROUNDING)
    return False


def _carried(box: Rect, here: Tapper, there: Tapper) -> Rect:
    return there.screen.viewport.rect_to_device(here.screen.viewport.rect_to_design(box))
