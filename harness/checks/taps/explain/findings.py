"""Turning failed probes into findings that say what is wrong, and the likely fix."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from harness.checks.taps.explain.displacement import HitBoxFinder
from harness.checks.taps.explain.mapping_mistakes import LARGER_CURE, ONE_VIEWPORT, Pattern
from harness.checks.taps.judge import OTHER, Judge
from harness.checks.taps.plan import Probe
from harness.checks.taps.verdicts import ProbeVerdict
from harness.engine import gestures
from harness.engine.gestures import pixel
from harness.results.evidence import HitBox, Lead
from harness.results.findings import Finding
from harness.screen_items.rects import fits, whole_box
from harness.targets import PlacedTarget
from harness.viewport import Rect, Viewport

_MOST_NAMED = 4
"""Targets, or places on one, that a headline lists, so that it fits a line."""
_MOST_SEARCHES, _MOST_COSTLY_SEARCHES = 6, 3
"""Missed targets whose hit boxes are searched for. Most others then fit one of their patterns."""
_HOVER_CURE = (
    "It answers if the pointer arrives a frame early. Take the position from the event, or after "
    "reading the events: a touch has no hover before it."
)
_LAST_EVENT_CURE = (
    "It answers to a touch's mouse event alone, but not when the finger event follows, so the game "
    "seems to keep only the last event of a frame. Handle each one inside the event loop."
)
_DEAD_CURE = (
    "Check that it has an action on this screen, and that its hit area is where it is drawn. If it "
    "is meant to do nothing, declare it with enabled=False."
)
_CHECKBOX_CURE = (
    "The box beside the label answers, and the label does not. Let the label answer too, or name "
    'the box: Target("{name}", {where}).'
)
_EDGE_CURE = "Round the mapped position down, so that the screen's last pixel stays in the design."


class Explainer:
    """Explains the `verdicts` of one screen, with more taps where those help."""

    def __init__(
        self,
        judge: Judge,
        viewport: Viewport,
        usual: Sequence[Pattern],
        verdicts: Sequence[ProbeVerdict],
        declared: Collection[str] = (),
        lead: Callable[[str], Lead | None] = lambda name: None,
        boxes: Sequence[Rect] = (),
    ) -> None:
        """`declared` names the targets that the scene itself has disabled.

        `lead` says what a target should do and what it does. `boxes` are the wordless things that
        are drawn, one of which may be the checkbox of a label.
        """
        self._declared = declared
        self._displaced: set[str] = set()
        """The targets whose hit boxes have been found somewhere else."""
        self._judge, self._viewport, self._verdicts = judge, viewport, verdicts
        self._lead, self._boxes = lead, boxes
        self._targets = {v.name: v.probe.target for v in verdicts if v.probe.target}
        self._finder = HitBoxFinder(judge, viewport, usual, verdicts)

    def findings(self, apart: Collection[str] = ()) -> list[Finding]:
        """Each target named in `apart` gets findings of its own, to be allowed alone."""
        explain = {
            "tap-missed": self._missed,
            "tap-wrong": self._wrong,
            "tap-doubled": self._doubled,
            "tap-stray": self._stray,
            "disabled": self._disabled,
            "clipped": self._clipped,
        }
        groups: dict[tuple[str, str], list[ProbeVerdict]] = {}
        for verdict in self._verdicts:
            if verdict.code:
                target, name = verdict.probe.target, verdict.name if verdict.name in apart else ""
                kind = verdict.code
                if target and not target.enabled:
                    kind = "disabled" if target.name in self._declared else "clipped"
                groups.setdefault((kind, name), []).append(verdict)
        ordered = sorted(groups.items(), key=lambda group: list(explain).index(group[0][0]))
        return [finding for (kind, _), failed in ordered for finding in explain[kind](failed)]

    def _missed(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        """One finding for each pattern. Only the first few targets are searched for."""
        inner = {v.name: self._targets[v.name] for v in failed if not v.probe.opposite}
        left, lost = list(inner.values()), list[PlacedTarget]()
        # Where only a touch is ignored, the hit areas are in their places.
        while left and self._touch_cure(left[0]):
            lost.append(left.pop(0))
        for _ in range(_MOST_COSTLY_SEARCHES if self._judge.costly else _MOST_SEARCHES):
            if not left:
                break
            placed = left.pop(0)
            if (real := self._finder.hit_box(placed, self._beside(placed))) is None:
                lost.append(placed)
                continue
            pattern = self._finder.pattern(placed, real)
            alike = self._finder.following(pattern, [*lost, *left])
            lost, left = ([p for p in some if p not in alike] for some in (lost, left))
            yield self._displaced_by(pattern, placed, real, alike)
        if names := [placed.name for placed in (*lost, *left)]:
            cure = self._touch_cure(self._targets[names[0]]) or _DEAD_CURE
            yield self._ignored([v for v in failed if v.name in names], cure, "ignores taps")
        if at_edge := [verdict for verdict in failed if verdict.name not in inner]:
            yield self._ignored(at_edge, _EDGE_CURE, "ignores the screen's edge")

    def _displaced_by(
        self, pattern: Pattern, placed: PlacedTarget, real: Rect, alike: Sequence[PlacedTarget]
    ) -> Finding:
        """For `placed`, which answers at `real`, and the targets that are `alike` in that."""
        names = [placed.name, *(other.name for other in alike)]
        self._displaced.update(names)
        what = f"{self._they(names, 'answer')} {pattern.detail or pattern.kind}."
        finding = _finding("tap-missed", what, pattern.cure, names, f"answers {pattern.kind}")
        if placed.origin == "bare" and any(
            box.contains(real.center) for box in self._beside(placed)
        ):
            where = whole_box(self._viewport.rect_to_design(real))
            finding = replace(finding, fix=_CHECKBOX_CURE.format(name=placed.name, where=where))
        return self._with_box(finding, placed, real)

    def _beside(self, placed: PlacedTarget) -> list[Rect]:
        """The wordless things that are level with a target, and clear of it."""
        level = (box for box in self._boxes if box.top <= placed.center[1] <= box.bottom)
        return [box for box in level if not box.overlaps(placed.bounds)]

    def _ignored(self, failed: Sequence[ProbeVerdict], cure: str, kind: str) -> Finding:
        names = _names(failed)
        places = list(dict.fromkeys(verdict.probe.where for verdict in failed))
        where = "any tap" if len(places) > _MOST_NAMED else f"a tap at the {' or '.join(places)}"
        return _finding("tap-missed", f"{self._they(names, 'ignore')} {where}.", cure, names, kind)

    def _touch_cure(self, placed: PlacedTarget) -> str | None:
        """The fix for a target that ignores only a touch. None for any other."""
        centre, acts = pixel(placed.center), self._judge.acts
        if self._judge.touch and not acts(touch := gestures.tap(centre, touch=True)):
            if acts(gestures.only("mouse", touch)):
                return _LAST_EVENT_CURE
            if acts(gestures.tap(centre, touch=False)):
                return _HOVER_CURE
        return None

    def _wrong(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        swaps: dict[str, str] = {}
        for verdict in failed:
            other = next(name for name in verdict.answered if name != verdict.name)
            if not {verdict.name, other} <= self._displaced:  # That finding says all there is.
                swaps.setdefault(verdict.name, other)
        if not swaps:
            return
        said = [
            f'a tap on "{name}" '
            + ("does not do what it does at design size" if got == OTHER else f'activates "{got}"')
            for name, got in swaps.items()
        ]
        what, placed = f"{_listed(said, '; ')}.", self._targets[next(iter(swaps))]
        finding = _finding("tap-wrong", what, ONE_VIEWPORT, list(swaps), "wrong target")
        if all(swaps.get(got) == name for name, got in swaps.items()):
            cure = "They are swapped: check which hit area and which action belong to each."
            finding = replace(finding, fix=cure)
        elif not self._failed("tap-missed") and (real := self._finder.hit_box(placed)):
            pattern = self._finder.pattern(placed, real)
            what += f" It answers {pattern.detail or pattern.kind}."
            finding = self._with_box(replace(finding, what=what, fix=pattern.cure), placed, real)
        leads = tuple(filter(None, map(self._lead, swaps)))
        if leads and swaps[leads[0].target] == OTHER:
            contrast = f"Here: {leads[0].now}. At design size: {leads[0].before}."
            finding = replace(finding, what=f"{finding.what} {contrast}")
        yield replace(finding, leads=leads)

    def _doubled(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        names = _names(failed)
        cure = (
            "Act on the press or the release, and on a touch's finger event or its mouse twin, "
            "whose `touch` is true: not on both."
        )
        what = f"{self._they(names, 'fire')} twice for one tap."
        yield _finding("tap-doubled", what, cure, names, "fires twice")

    def _disabled(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        names = _names(failed)
        what = f"{self._they(names, 'answer')} a tap, though declared with enabled=False."
        cure = "Pass over a button that is greyed, and let a dialog take each tap while it is open."
        yield _finding("tap-stray", what, cure, names, "answers while disabled")

    def _clipped(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        names = _names(failed)
        what = f"{self._they(names, 'answer')} where the list has clipped it away."
        cure = "Test that a tap is inside the list's own rectangle, before testing its rows."
        yield _finding("tap-stray", what, cure, names, "answers where it is clipped")

    def _stray(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        places: dict[str, Probe] = {}
        for verdict in sorted(failed, key=lambda verdict: not verdict.probe.where.endswith(" bar")):
            places.setdefault(verdict.name, verdict.probe)
        said = [f'"{name}" answers {self._place(name, probe)}' for name, probe in places.items()]
        what, kind = f"{_listed(said, '; ')}.", "answers outside its shape"
        finding = _finding("tap-stray", what, LARGER_CURE, list(places), kind)
        placed, stage = self._targets.get(next(iter(places))), Rect(*self._viewport.stage)
        if self._failed("tap-missed", "tap-wrong"):
            yield replace(finding, fix="This probably has the same cause as the taps that miss.")
        elif self._viewport.bars and not any(stage.contains(v.probe.at) for v in failed):
            cure = "Drop a tap outside the stage instead of clamping it to the edge."
            yield replace(finding, kind="answers in a bar", fix=cure)
        elif placed and (real := self._finder.hit_box(placed)) and not fits(placed.bounds, real, 1):
            finding = replace(finding, what=f"{what} It answers in a larger box.")
            if self._finder.fills_stage(real):
                cure = "If any tap is meant to do, declare the whole design as the target."
                finding = replace(finding, fix=cure)
            yield self._with_box(finding, placed, real)
        else:
            yield finding

    def _failed(self, *codes: str) -> bool:
        return any(verdict.code in codes for verdict in self._verdicts)

    def _with_box(self, finding: Finding, placed: PlacedTarget, real: Rect) -> Finding:
        drawn, found = (whole_box(self._viewport.rect_to_design(b)) for b in (placed.bounds, real))
        lies = f"is at {drawn}," if placed.origin == "numbers" else f"is drawn at {drawn}"
        what = f'{finding.what} "{placed.name}" {lies} and answers at {found}.'
        hit_box = HitBox(placed.name, drawn, found)
        return replace(finding, what=what, required=str(drawn), found=str(found), hit_box=hit_box)

    def _they(self, names: Sequence[str], verb: str) -> str:
        if len(names) == 1:
            return f'"{names[0]}" {verb}s'
        quoted = _listed([f'"{name}"' for name in names], ", ")
        everyone = "both targets" if len(names) == 2 else f"all {len(names)} targets"
        return f"{everyone if len(names) == len(self._targets) else quoted} {verb}"

    def _place(self, name: str, probe: Probe) -> str:
        where = probe.where.replace(f'"{name}"', "it")
        return f"{where}, at {tuple(map(round, self._viewport.to_design(probe.at)))}"


def _names(verdicts: Sequence[ProbeVerdict]) -> list[str]:
    return list(dict.fromkeys(verdict.name for verdict in verdicts))


def _listed(items: Sequence[str], joint: str) -> str:
    more = len(items) - _MOST_NAMED
    return joint.join(items[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _finding(code: str, what: str, fix: str, names: Sequence[str], kind: str) -> Finding:
    return Finding(code, "error", what, tuple(names), kind, fix=fix)
