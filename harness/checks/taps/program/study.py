"""Learning, once for a scene, what each of a Program's targets does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from harness.checks.taps.plan import Plan
from harness.checks.taps.program.compare_effects import falls_short, resembles
from harness.checks.taps.program.effects import Effect, Sign
from harness.checks.taps.program.outcomes import outcome_of
from harness.checks.taps.program.sliders import slide
from harness.checks.taps.program.tapper import Tapper
from harness.protocol.inputs import Pixel
from harness.protocol.trials import SETTLE_FRAMES
from harness.results.outcomes import Outcome

SETTLES = (SETTLE_FRAMES, 15, 45, 120)
"""Frames to wait after a tap. Each is tried in turn, until the tap's effect has come to rest."""
_EMPTY_PLACES = 3
"""One empty place that acts may be an undeclared button. If this many do, any tap does."""


class Study(NamedTuple):
    """What a Program's targets do, as the measure for taps on any other screen."""

    settle: int
    """The frames after which each target's effect shows, and differs from the others'."""
    usual: frozenset[Sign]
    """What any tap does."""
    models: dict[str, Effect]
    """By name, for each target that does anything."""
    places: dict[str, Pixel]
    """Where each model was tapped."""
    outcomes: dict[str, Outcome]
    alike: list[list[str]]
    """Groups of targets whose effects nothing tells apart."""
    doubled: frozenset[str]
    """Those that act on both halves of a touch."""
    dragged: frozenset[str]
    """Those that are sliders which only a drag moves."""
    backdrop: list[Effect]
    """What taps in empty places do, if that is what a target does: to close a dialog, say."""


def study(tapper: Tapper, plan: Plan, touch: bool) -> Study:
    """Tap each target of `plan`, and leave `tapper` set up for more taps on this screen."""
    centres = {name: stations[0] for name, stations in plan.stations.items()}
    tapper.usual, backdrop = _background(tapper, plan, SETTLES[0])
    doubled = _doubled(tapper, centres) if touch else frozenset()
    places = _working_places(tapper, plan)
    histories = {name: _follow(tapper, at) for name, at in places.items()}
    slides = _slides(tapper, plan, histories)
    settle = max(map(_time_to_show, histories.values()), default=SETTLES[0])
    settle = _tell_apart(tapper, places, histories, settle)
    tapper.base = tapper.base._replace(settle=settle)
    if tapper.usual and settle > SETTLES[0]:
        tapper.usual |= _background(tapper, plan, settle)[0]
    models = {name: effect for name, at in places.items() if (effect := tapper.effect(at))}
    outcomes = {
        name: outcome_of(history[SETTLES[0]], final)
        for name, history in histories.items()
        if (final := history[max(history)])
    }
    models = {name: model for name, model in models.items() if name not in slides}
    outcomes |= {name: outcome_of(effect, effect) for name, effect in slides.items()}
    kinds = _alike(models), doubled, frozenset(slides)
    return Study(settle, tapper.usual, models, places, outcomes, *kinds, backdrop)


def _slides(
    tapper: Tapper, plan: Plan, histories: Mapping[str, Mapping[int, Effect | None]]
) -> dict[str, Effect]:
    """What a drag does to each target on which a tap leaves nothing behind, if anything."""
    finals = ((name, history[max(history)]) for name, history in histories.items())
    idle = (name for name, final in finals if final is None or final.fleeting)
    return {name: effect for name in idle if (effect := slide(tapper, plan, name))}


def _doubled(tapper: Tapper, centres: Mapping[str, Pixel]) -> frozenset[str]:
    """The targets for which each half of a touch does the same, and together they do it twice."""

    def twice(at: Pixel) -> bool:
        finger = tapper.effect(at, parts="finger")
        mouse = finger and not finger.quit and tapper.effect(at, parts="mouse")
        if not (finger and mouse and resembles(finger, mouse)):
            return False
        both = tapper.effect(at)
        return both not in (finger, mouse) or tapper.ending(at) != tapper.ending(at, parts="mouse")

    if tapper.quiet(list(centres.values()), held=1, parts="finger"):
        return frozenset()
    return frozenset(name for name, at in centres.items() if twice(at))


def _background(tapper: Tapper, plan: Plan, settle: int) -> tuple[frozenset[Sign], list[Effect]]:
    """The signs that any tap leaves, and the effects that a target shares with empty places."""
    places = plan.empty[:_EMPTY_PLACES]
    tried = (tapper.whole_effect(at, settle=settle) for at in places)
    effects = [effect for effect in takewhile(bool, tried) if effect]
    if not effects or len(effects) < len(places):
        return frozenset(), effects
    usual = frozenset.intersection(*(effect.rough for effect in effects))
    centres = {n: tapper.whole_effect(s[0], settle=settle) for n, s in plan.stations.items()}
    if len(effects) > 1 and all(one == effects[0] for one in (*effects, *centres.values())):
        return frozenset(), []  # Any tap is the target's, which the strays will say.
    for name, centre in centres.items():
        if centre and not centre.without(usual) and _has_edges(tapper, plan, name, settle):
            usual -= centre.rough
    return usual, effects


def _has_edges(tapper: Tapper, plan: Plan, name: str, settle: int) -> bool:
    """Whether taps all over a target do one thing, and some tap just outside it does another."""
    inside = [tapper.whole_effect(at, settle=settle) for at in plan.stations[name]]
    beside = (probe.at for probe in plan.misses if probe.beside_target == name)
    outside = (tapper.whole_effect(at, settle=settle) for at in beside)
    return all(one == inside[0] for one in inside) and any(one != inside[0] for one in outside)


def _working_places(tapper: Tapper, plan: Plan) -> dict[str, Pixel]:
    """For each target its centre, or a corner if only that shows anything at once.

    A slider's knob may be in the middle already, and a hit area may have slipped.
    """
    places = {name: stations[0] for name, stations in plan.stations.items()}
    taken = [tapper.effect(at) for at in places.values()]
    for (name, stations), centre in zip(plan.stations.items(), list(taken), strict=True):
        if centre is None or centre.fleeting:
            effects = ((at, tapper.effect(at)) for at in reversed(stations[1:]))
            fresh = ((at, e) for at, e in effects if e and not e.fleeting and e not in taken)
            places[name], effect = next(fresh, (places[name], centre))
            taken.append(effect)
    return places


def _follow(tapper: Tapper, at: Pixel) -> dict[int, Effect | None]:
    """A tap's effect after each of `SETTLES`, until it has quit, arrived or come to rest."""
    history: dict[int, Effect | None] = {}
    before = None
    for settle in SETTLES:
        effect = history[settle] = tapper.effect(at, settle=settle)
        if effect and (effect.quit or _has_arrived(effect)):
            break
        if effect and before and effect.lasting and _is_at_rest(before, effect, settle):
            break
        before = effect
    return history


def _has_arrived(effect: Effect) -> bool:
    """Whether it shows another screen, with words of its own that no fade still dims."""
    new = [sign for sign in effect.lasting if sign.kind == "+text"]
    old = {sign.name for sign in effect.lasting if sign.kind == "-text"}
    return bool(effect.to) and any(sign.name not in old and not sign.dimmed for sign in new)


def _is_at_rest(before: Effect, effect: Effect, settle: int) -> bool:
    """What is still moving after a fade's usual length is a game, and no longer a transition."""
    fading = any(sign.dimmed for sign in effect.lasting.keys() - before.lasting.keys())
    playing = settle >= SETTLES[2] or bool(before.to and effect.to and not fading)
    return before.lasting == effect.lasting or (playing and before.rough == effect.rough)


def _time_to_show(history: Mapping[int, Effect | None]) -> int:
    final = history[max(history)]
    shown = (
        n for n, effect in history.items() if effect and final and not falls_short(effect, final)
    )
    return next(shown, SETTLES[0])


def _tell_apart(
    tapper: Tapper,
    places: Mapping[str, Pixel],
    histories: dict[str, dict[int, Effect | None]],
    settle: int,
) -> int:
    """The frames after which targets that begin alike differ, if they ever do.

    Where only their pixels differ, `tapper` is set to read those.
    """
    effects = {name: tapper.effect(at, settle=settle) for name, at in places.items()}
    for group in _alike({name: effect for name, effect in effects.items() if effect}):

        def endings(frames: int, group: Iterable[str] = group) -> int:
            return len({tapper.last_frame(places[name], settle=frames) for name in group})

        most = max(endings(settle), endings(SETTLES[-1]))
        if most == 1:
            continue
        settle = next(frames for frames in SETTLES if frames >= settle and endings(frames) == most)
        for name in group:
            if settle > max(histories[name]):
                histories[name][settle] = tapper.effect(places[name], settle=settle)
        later = {name: tapper.effect(places[name], settle=settle) for name in group}
        tapper.by_pixels |= len(Counter(map(_key, later.values()))) < most
    return settle


def _alike(effects: Mapping[str, Effect]) -> list[list[str]]:
    groups: dict[int, list[str]] = defaultdict(list)
    for name, effect in effects.items():
        groups[_key(effect)].append(name)
    return [names for names in groups.values() if len(names) > 1]


def _key(effect: Effect | None) -> int:
    if effect is None:
        return 0
    return hash((effect.quit, frozenset(effect.told), frozenset(effect.shown.items())))
