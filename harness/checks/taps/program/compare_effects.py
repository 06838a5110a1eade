"""Whose effect is this? Pure functions, for effects that may come from different screens.

On one screen, two taps did the same if their effects are equal.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from harness.checks.taps.judge import OTHER
from harness.checks.taps.program.effects import EVERYWHERE, Effect, Sign, Signs

_SHARED = 1 / 3
"""The share of a model's signs that an effect must have. The rest may be dice, or a layout."""
_CLEARLY = 0.75
"""The share of the evidence between two models that must point to one. A tie is a half."""


def identify(effect: Effect, models: Mapping[str, Effect], expected: str | None) -> str | None:
    """The name of the model that `effect` is, or `OTHER`. In a tie, `expected` wins.

    None for a button that only looks pressed or clicks, where its model has work to do.
    """
    own = models.get(expected or "")
    if effect == own:
        return expected
    rivals = [name for name, model in models.items() if resembles(effect, model)]
    if not rivals:
        return None if own and falls_short(effect, own) else OTHER
    best = expected if expected in rivals else rivals[0]
    for name in rivals:
        if name != best and favours(effect, models[name], models[best]):
            best = name
    return best


def falls_short(effect: Effect, model: Effect) -> bool:
    """Whether `effect` leaves nothing behind, though `model` does."""
    if effect.lasting or effect.quit:
        return False
    return bool(model.lasting or model.quit or (model.told and not effect.told))


def resembles(effect: Effect, model: Effect) -> bool:
    """Whether `effect` could be what `model` is, on another screen or at another point."""
    if effect.quit or model.quit:
        return effect.quit == model.quit
    if model.to:
        return _share(effect.lasting, _what_came(model.lasting)) >= _SHARED
    if model.lasting:  # Whether a thing came or went may depend on where a slider was tapped.
        either_way = _share(_undirected(effect.lasting), _undirected(model.lasting))
        return either_way >= _SHARED and not (effect.to and either_way < _CLEARLY)
    if model.told:
        return not effect.to and _share(effect.told, model.told) >= _SHARED
    return not effect.lasting and _share(effect.passing, model.passing) >= _SHARED


def includes(effect: Effect, model: Effect) -> bool:
    """Whether `effect` has, among whatever else, all that `model` brings that was not there."""
    if model.quit or effect.quit:
        return model.quit == effect.quit
    went = {(sign.kind[1:], sign.rough.name) for sign in model.lasting if sign.kind[0] == "-"}
    came = {s.rough for s in model.lasting if s.kind[0] == "+" and s.kind != "+pixels"}
    new = {sign for sign in came if (sign.kind[1:], sign.name) not in went}
    new = new if model.lasting else {sign.rough for sign in model.told}
    return bool(new) and new <= effect.rough


def favours(effect: Effect, rival: Effect, favourite: Effect) -> bool:
    """Whether `effect` is clearly `rival`, judged by what tells that from `favourite`."""
    seen, theirs, ours = map(_all_signs, (effect, rival, favourite))
    points = [*_has(seen, theirs, ours), *(1 - share for share in _has(seen, ours, theirs))]
    return bool(points) and sum(points) >= _CLEARLY * len(points)


def _what_came(signs: Signs) -> Signs:
    """What has gone is the same for each way out of a screen."""
    return {sign: where for sign, where in signs.items() if sign.kind[0] == "+"} or signs


def _undirected(signs: Signs) -> Signs:
    return {sign._replace(kind=f"+{sign.kind[1:]}"): where for sign, where in signs.items()}


def _share(signs: Signs, model: Signs) -> float:
    """How much of `model` is among `signs`, roughly. Pixels count only if it has nothing else."""
    weights: Counter[Sign] = Counter()
    for sign, where in model.items():
        weights[sign.rough] += where.bit_count() if sign.kind == "+pixels" else 0
    telling = [sign for sign in weights if sign.kind != "+pixels"] or list(weights)
    found = {sign.rough for sign in signs}
    total = sum(weights[sign] or 1 for sign in telling)
    return sum(weights[sign] or 1 for sign in telling if sign in found) / (total or 1)


def _all_signs(effect: Effect) -> dict[Sign, int]:
    """Each sign as it is, and roughly. Only a pixel's exact colour is bound to its place."""
    signs = {Sign("quit", ""): EVERYWHERE} if effect.quit else {}
    for sign, where in (*effect.told.items(), *effect.shown.items()):
        for form in {sign, sign.rough}:
            signs[form] = signs.get(form, 0) | where
    return signs


def _has(seen: Signs, model: Signs, other: Signs) -> Iterator[float]:
    """For each sign that `model` has where `other` does not, how much of it has been `seen`."""
    for sign, where in model.items():
        if sign not in other and sign.kind != "+pixels":
            yield sign in seen  # It may lie elsewhere in another layout.
        elif own := where & ~other.get(sign, 0):
            yield (own & seen.get(sign, 0)).bit_count() / own.bit_count()
