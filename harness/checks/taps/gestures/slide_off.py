"""button-stuck: a button stays held after the pointer has slid off it and lifted."""

from collections.abc import Iterator
from itertools import product

from harness.checks.taps.gestures.trial import Trial, Trials, does_as
from harness.engine import gestures
from harness.engine.effect import things_of
from harness.protocol.experiments import Gesture
from harness.protocol.inputs import (
    HELD_FRAMES,
    Input,
    Pixel,
    PointerDown,
    PointerMove,
    PointerUp,
    TimedInput,
)
from harness.results.findings import BUTTON_STUCK, Finding
from harness.screen_items.difference import Thing
from harness.screen_items.rects import holds
from harness.screen_items.same_screen import same_screen

_SOON, _AT_REST = 31, 93
"""Frames after the lift: when it is first compared with a tap, and when any animation is over."""
_OTHER_SEED = 1
"""What is stuck is the same by any random numbers. What a press has only reshuffled is not."""
_CONFIRMS = ("return", "space")
_FIX = "Let go of every button when the pointer lifts, wherever it is then."


def stuck_buttons(trials: Trials) -> list[Finding]:
    """A finding for each target that stays as it is while held, though the pointer has lifted."""
    return trials.shared.once(_stuck)


def _stuck(trial: Trial) -> Iterator[Finding]:
    pointer = "finger" if trial.tapper.screen.touch else "mouse"
    for off, name in product(trial.tapper.screen.empty_places[:1], trial.places):
        if _may_stick(trial, name, off) and _stays_held(trial, name, off):
            what = f'"{name}" stays held after the {pointer} slides off it and lifts.'
            regions = trial.regions(name)
            yield Finding(BUTTON_STUCK, "error", what, (name,), "stays held", regions, fix=_FIX)


def _press(trial: Trial, at: Pixel, *later: Input | None) -> Gesture:
    """A press at `at`, and an input in each `later` frame. With two, it is as long as a tap."""
    arrival = [] if trial.tapper.screen.touch else [gestures.arrival(at)]
    return (*arrival, TimedInput(PointerDown(at), HELD_FRAMES - 1), *map(TimedInput, later))


def _may_stick(trial: Trial, name: str, off: Pixel) -> bool:
    """Whether sliding off leaves a picture that neither a tap nor no input leaves."""
    experiments, at = trial.tapper.experiments, trial.places[name]
    tap = trial.tapper.tap(at)
    tapped, idle = experiments.followed(tap), experiments.control("nothing", tap)
    if not (tapped.samples and idle.samples and same_screen(tapped.samples[0], idle.samples[0])):
        return False  # The press alone leaves the screen.
    slide = _press(trial, at, PointerMove(off), PointerUp())
    slid = experiments.control("both", slide, _SOON)
    now, *usual = ([s for s in one.samples if s.frame == _SOON] for one in (slid, idle, tapped))
    if not (now and usual[0]) or now[0].digest in {one[0].digest for one in usual if one}:
        return False
    changed = set(things_of(now[0])) ^ set(things_of(usual[0][0]))
    marked = {other for other in trial.boxes for thing in changed if _is_on(trial, other, thing)}
    texts = [one[:3] for one in changed if one.kind == "text" and not _is_on(trial, name, one)]
    if marked - {name} or len(set(texts)) < len(texts):
        return False  # It has taken the focus from another button, or a text that is recoloured.
    return not _leaves(trial, name) or (bool(marked) and _looks_pressed(trial, name, slide))


def _leaves(trial: Trial, name: str) -> bool:
    return bool(trial.effects[name].arrival or trial.effects[name].quit)


def _looks_pressed(trial: Trial, name: str, slide: Gesture) -> bool:
    """Whether the new look of a button that leaves the screen is not that of the focus.

    No tap can show what such a button looks like once it is let go. But a key would then work
    a button that has the focus.
    """
    after_slide = (*slide, TimedInput(None, _SOON))
    effects = (trial.tapper.whole_effect((*after_slide, *gestures.key(key))) for key in _CONFIRMS)
    return not any(does_as(effect, trial.effects[name]) for effect in effects)


def _is_on(trial: Trial, name: str, thing: Thing) -> bool:
    box = trial.viewport.rect_to_design(trial.boxes[name])
    return box.contains(thing.box.center) and holds(box, thing.box, box.height)


def _stays_held(trial: Trial, name: str, off: Pixel) -> bool:
    """Whether sliding off leaves something that holding shows, and neither a tap nor a hover.

    A mouse ends back on the button, away from its middle, so that a slider shows if it follows.
    """
    at, box = trial.places[name], trial.boxes[name]
    aside = gestures.pixel((at[0] + box.width / 5, at[1] + box.height / 5))
    back = None if trial.tapper.screen.touch else PointerMove(aside)
    slid = _press(trial, at, PointerMove(off), PointerUp(), back)
    held, tapped = (_press(trial, at, None, lift, back) for lift in (None, PointerUp()))

    def shown(gesture: Gesture, seed: int | None) -> set[Thing]:
        trace = trial.tapper.experiments.in_turn(gesture, follow=_AT_REST, seed=seed)
        return set() if trace.quit else set(things_of(trace.samples[-1]))

    def stuck(seed: int | None) -> set[Thing]:
        things = shown(slid, seed) & shown(held, seed)
        for control in (tapped, gestures.only("hover", slid)):
            things = things and things - shown(control, seed)
        return {one for one in things if not _leaves(trial, name) or _is_on(trial, name, one)}

    return bool((things := stuck(None)) and things & stuck(_OTHER_SEED))
