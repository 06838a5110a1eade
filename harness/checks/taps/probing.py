"""One screen's probes from start to end: send them, and explain those that failed."""

from contextlib import suppress

from harness.checks.design_size import References
from harness.checks.taps.bare_text import answering_areas
from harness.checks.taps.choose_judge import Probing, by_lone_window, by_other_pointer, on_device
from harness.checks.taps.explain.findings import Explainer
from harness.checks.taps.explain.moved_buttons import moved_buttons
from harness.checks.taps.lone_window import SawScreen, window_key
from harness.checks.taps.memory import TapMemory
from harness.checks.taps.plan import pixel
from harness.checks.taps.resting_size import forgive_swollen
from harness.checks.taps.scrolling import (
    ScrollingList,
    as_shown,
    find_rows,
    out_of_view,
    scrolling_list,
)
from harness.checks.taps.verdicts import ProbeVerdict, send_probes
from harness.checks.verdict import Verdict
from harness.results.cell import ProbeResult
from harness.results.findings import TAP_CHANGED, Finding
from harness.runner import Game

_DRAG_CURE = (
    "Act on the release, and only if the pointer has moved less than a few units since the press."
)


def probe_targets(game: Game, references: References, misplaced: bool) -> Verdict:
    """The verdict on the taps of a game that has targets and a pointer."""
    memory = references.kept(TapMemory)
    lists, targets = _scrolling_lists(game, memory), game.view.targets
    for found in lists:
        targets = as_shown(targets, found, game.drawn())
    cell = _CellTaps(game, memory, misplaced, lists)
    if (key := window_key(game.view)) and memory.windows.get(key, True):
        with suppress(SawScreen):
            return cell.verdict(by_lone_window(game, targets, references))
        memory.windows[key] = None
    if (borrowed := by_other_pointer(game, targets, references)) and borrowed.passes():
        return cell.verdict(borrowed)
    return cell.verdict(on_device(game, targets, references))


def _scrolling_lists(game: Game, memory: TapMemory) -> list[ScrollingList]:
    """Rows that do not scroll on one screen are not tried again on another that shows as much."""
    view, lists = game.view, []
    for rows in find_rows(view.targets):
        text = game.drawn_text()
        shown = [(t.name, text.screen.contains(t.center)) for t in rows.targets]
        key = view.device.pointer, len(text.items), *shown
        if key not in memory.fixed_rows:
            if found := scrolling_list(game.attempt, rows, text):
                lists.append(found)
            else:
                memory.fixed_rows.add(key)
    return lists


class _CellTaps:
    """Probes one cell, by whichever `Probing` has been chosen for it."""

    def __init__(
        self, game: Game, memory: TapMemory, misplaced: bool, lists: list[ScrollingList]
    ) -> None:
        self._game, self._memory, self._misplaced, self._lists = game, memory, misplaced, lists
        safe_area = game.view.screen.safe_area
        self._hidden = frozenset(name for each in lists for name in out_of_view(each, safe_area))

    def verdict(self, probing: Probing) -> Verdict:
        judge, plan, view = probing.judge, probing.plan, self._game.view
        sizes = self._memory.resting_sizes
        verdicts = forgive_swollen(self._game, judge, plan, send_probes(judge, plan), sizes)
        probes = [
            ProbeResult(probing.on_device(probe.at), expected, answered, ok=not code)
            for probe, answered, code in verdicts
            for expected in [probe.target.name if probe.target and probe.target.enabled else None]
        ]
        return Verdict(
            [*self._findings(probing, verdicts), *self._tapping_drags(probing)],
            self._not_checked(probing),
            probes,
            outcomes={
                name: does for name, does in probing.outcomes.items() if name in plan.stations
            },
            answering=answering_areas(view.targets, probing.rooms, view.screen.viewport),
            out_of_view=self._hidden,
        )

    def _findings(self, probing: Probing, verdicts: list[ProbeVerdict]) -> list[Finding]:
        game, judge, plan = self._game, probing.judge, probing.plan
        failing = {v.name for v in verdicts if v.code and v.code != "tap-doubled"} - self._hidden
        moved = []
        if not self._misplaced and any(
            t.origin == "numbers" and t.name in failing for t in plan.targets
        ):
            moved = [*moved_buttons(judge, plan, failing, game.drawn(), game.view.screen.viewport)]
        stale = {name for finding in moved for name in finding.targets}
        explainer = Explainer(
            judge,
            plan.viewport,
            probing.usual,
            [verdict for verdict in verdicts if verdict.name not in stale],
            seen=self._memory.hit_boxes,
            outcomes=probing.outcomes,
            touch=game.view.device.pointer == "touch",
            declared={placed.name for placed in game.view.targets if not placed.enabled},
        )
        apart = {allow.target for allow in game.scene.settings.allow if allow.target}
        return [*moved, *explainer.findings(apart)]

    def _tapping_drags(self, probing: Probing) -> list[Finding]:
        viewport, findings = self._game.view.screen.viewport, []
        for row, end in (found.drag for found in self._lists if found.drag):
            start, stop = (
                pixel(probing.plan.viewport.to_device(viewport.to_design(point)))
                for point in (row.center, end)
            )
            if probing.judge.drag_taps(start, stop, row.name):
                what, kind = f'a drag that scrolls the list also taps "{row.name}".', "a drag taps"
                findings.append(
                    Finding("tap-stray", "error", what, (row.name,), kind, fix=_DRAG_CURE)
                )
        return findings

    def _not_checked(self, probing: Probing) -> dict[str, str]:
        plan, reasons = probing.plan, {}
        enabled = {placed.name for placed in plan.targets if placed.enabled}
        if unreached := enabled - plan.stations.keys() - self._hidden:
            reasons["probes"] = f"no tap can reach {', '.join(sorted(unreached))} alone"
        if probing.known and (new := plan.stations.keys() - probing.known.study.places.keys()):
            reasons[TAP_CHANGED] = f"{', '.join(sorted(new))}: not on the screen at design size"
        if probing.no_reference:
            reasons["tap-wrong"] = probing.no_reference
        elif probing.known and probing.known.study.alike:
            one, other, *_ = probing.known.study.alike[0]
            reasons["tap-wrong"] = f'"{one}" does much the same as "{other}"'
        return reasons
