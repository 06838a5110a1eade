"""A Program's taps are judged from outside, by whose effect each one has."""

from collections.abc import Sequence

from harness.checks.taps.judge import OTHER
from harness.checks.taps.program.model import Model
from harness.checks.taps.program.recorded_outcomes import what_differs
from harness.checks.taps.program.target_effects import TargetEffects
from harness.engine import gestures
from harness.engine.agreement import same_deeds
from harness.engine.effect import Effect, things_of
from harness.engine.outcome import Context, outcome_of
from harness.protocol.experiments import Gesture
from harness.protocol.inputs import Pixel
from harness.results.evidence import Lead
from harness.screen_items import candidates
from harness.screen_items.same_screen import same_screen
from harness.viewport import Rect


class ProgramJudge:
    """The `Judge` of the screen on which the targets have the effects in `here`.

    `model` has their effects at design size. It is None if this screen is that, or stands for it.
    """

    costly = True

    def __init__(self, here: TargetEffects, model: Model | None, in_window: bool = False) -> None:
        """`in_window` says that this screen is a window which is the same on every device."""
        self.in_window, self.crashes = in_window, here.crashes
        self.here, self.model, self._tapper, self._plan = here, model, here.tapper, here.plan
        self.touch = here.tapper.screen.touch
        self._doubled = (model.at_design_size if model else here).doubled
        self._hits = {(p.at, p.target.name) for p in here.plan.hits if p.target}
        self._found: dict[str, Effect] = {}
        """For targets that do nothing where they are drawn: the effect that was found elsewhere."""

    def likely_area(self, at: Pixel) -> Rect | None:
        return self._tapper.experiments.area_like(at)

    def quiet(self, points: Sequence[Pixel]) -> bool:
        return self._tapper.all_miss(points)

    def acts(self, gesture: Gesture) -> bool:
        effect = self._tapper.effect(gesture)
        return bool(effect and not effect.is_fleeting and effect != self.here.backdrop)

    def drag_taps(self, drag: Gesture, name: str) -> bool:
        tapped, dragged = self.here.effects.get(name), self._tapper.effect(drag)
        if not (tapped and dragged):
            return False
        written = [
            {e.thing.name for e in one.lasting if e.thing.kind == "text" and e.verb != "moved"}
            for one in (tapped, dragged)
        ]
        kinds = tapped.outline <= dragged.outline and not tapped.lasting
        return kinds or bool(written[0] and written[0] <= written[1])

    def lead(self, name: str) -> Lead | None:
        """What a target does at design size and what it does here, if those are known."""
        models = self.model.at_design_size.effects if self.model else {}
        if name not in models or name not in self.here.effects:
            return None
        model, own = (outcome_of(one[name], Context({})) for one in (models, self.here.effects))
        return Lead(name, what_differs(model, own), what_differs(own, model))

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        if expected is None:
            return self._stray(at)
        here, planned = self.here, (at, expected) in self._hits
        if planned and expected in self._doubled:
            return expected, expected
        if expected in here.crashes or (planned and expected in here.dragged):
            return (expected,)  # A crash has a finding of its own.
        name: str | None = expected
        with here.blaming(expected):
            name = self._whose(self._tapper.quick_effect(at), at, expected)
            if planned and name != expected:  # No shortcut has the last word on a fault.
                name = self._whose(self._tapper.effect(self._tapper.tap(at)), at, expected)
            if planned and name is None and self._is_hit_in_vain(at, expected):
                name = expected
        return (name,) if name else ()

    def _is_hit_in_vain(self, at: Pixel, name: str) -> bool:
        """Whether a tap that leaves nothing behind is the target's all the same.

        It may put a caret or a knob where that is already, or choose what is chosen.
        """
        here, tapper = self.here, self._tapper
        if name in here.effects and name not in here.off_centre | here.dragged:
            code, centre = (tapper.signature(one).code for one in (at, here.centres[name]))
            if code == centre and self._runs_a_handler(at):
                return True
        return (name in here.chosen or name in here.effects) and here.is_idle_by_choice(at, name)

    def _runs_a_handler(self, at: Pixel) -> bool:
        """Whether a tap runs a line that neither a hover there nor a tap on an empty place does."""
        tapper, hover = self._tapper, gestures.only("hover", self._tapper.tap(at))
        hovered = [one.code for one in tapper.experiments.first_frames(hover).samples]
        empty = [tapper.signature(place).code for place in self._plan.empty[:1]]
        return bool(empty and tapper.signature(at).code.difference(*hovered, *empty))

    def _whose(self, effect: Effect | None, at: Pixel, expected: str) -> str | None:
        """The name of the target that has `effect`, which a tap meant for `expected` had."""
        if effect is None:
            return None
        effects = self.here.effects | self._found
        own = effects.get(expected)
        twins = [name for name, other in effects.items() if other == effect]
        if self.model and expected in self.model.at_design_size.effects:
            # A slider does something else at each place, so its centre speaks for the rest of it.
            slides = own and not twins and (at, expected) in self._hits and _is_variant(effect, own)
            return self.model.identify(own if slides else effect, expected)
        if twins:
            return expected if expected in twins else twins[0]
        if own is None:
            return self._adopt(effect, at, expected)
        if effect.falls_short_of(own):
            return None
        return expected if (at, expected) in self._hits and _is_variant(effect, own) else OTHER

    def _adopt(self, effect: Effect, at: Pixel, name: str) -> str | None:
        """Take an unclaimed effect for a dead target's, unless another button is there."""
        if (at, name) in self._hits:
            return None if effect.is_fleeting else name
        drawn = candidates(self._tapper.screen.drawn)
        own = next(placed for placed in self._plan.targets if placed.name == name)
        others = (one for one in drawn if one.label and not own.contains(one.bounds.center))
        if effect.is_fleeting or any(one.outer.contains(at) for one in others):
            return OTHER
        if self._tapper.usual and not self._runs_a_handler(at):
            return OTHER  # What any tap moves has only covered something here.
        self._found[name] = effect
        return name

    def _stray(self, at: Pixel) -> tuple[str, ...]:
        """Only a declared target's own effect counts: the place may hold an undeclared button."""
        tapper = self._tapper
        if not self._owners(tapper.quick_effect(at), at):
            return ()
        owners = self._owners(tapper.effect(tapper.tap(at)), at)
        return tuple(name for name in owners if not self._is_another_button(at, name))[:1]

    def _is_another_button(self, at: Pixel, name: str) -> bool:
        """Whether another button is drawn at `at`, and runs other code than the target `name`."""
        tapper, centre = self._tapper, self.here.centres[name]
        drawn = (one for one in candidates(tapper.screen.drawn) if one.label and one.face)
        if not any(one.bounds.contains(at) and not one.bounds.contains(centre) for one in drawn):
            return False
        return tapper.signature(at).code != tapper.signature(centre).code

    def _owners(self, effect: Effect | None, at: Pixel) -> list[str]:
        here = self.here
        beside = any(probe.at == at and probe.beside_target for probe in self._plan.misses)
        if effect is None or (effect == here.backdrop and not beside):
            return []
        names = [name for name, own in here.effects.items() if own == effect]
        if self.model and not names:  # A target that answers nowhere near its drawing may be here.
            lost = self.model.identify(effect, None)
            names = [lost] if lost in here.centres and lost not in here.effects else []
        return names


def _is_variant(effect: Effect, centre: Effect) -> bool:
    """Whether `effect` is the same kind of change as at a target's `centre`, as on a slider.

    On the screen that a button opens, whatever was under the tap may be left highlighted.
    """
    if effect.arrival and centre.arrival:
        mine, theirs = (
            sorted(thing.name for thing in things_of(one) if thing.kind == "text")
            for one in (effect.arrival, centre.arrival)
        )
        alike = mine == theirs and same_screen(effect.arrival, centre.arrival)
        return alike and same_deeds(effect, centre)
    stays = not (effect.arrival or centre.arrival or effect.quit or centre.quit)
    return stays and not effect.falls_short_of(centre) and bool(effect.outline & centre.outline)
