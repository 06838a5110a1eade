"""Sending each planned probe, and saying what is wrong with its answer."""

from collections.abc import Collection, Sequence

from harness.checks.taps.explain import Explainer, ProbeVerdict
from harness.checks.taps.hit_box import loud
from harness.checks.taps.judge import Judge
from harness.checks.taps.mapping_mistakes import Pattern
from harness.checks.taps.plan import Plan, Probe
from harness.results.cell import ProbeResult
from harness.results.findings import Finding


def send_probes(
    judge: Judge, plan: Plan, usual: Sequence[Pattern], apart: Collection[str] = ()
) -> tuple[list[Finding], list[ProbeResult]]:
    """Each target named in `apart` gets findings of its own, so that it can be allowed alone."""
    verdicts = [_must_hit(judge, probe) for probe in plan.hits]
    suspects = set(loud(judge, [probe.at for probe in plan.misses]))
    for probe in plan.misses:
        answered = judge.answer(probe.at, None) if probe.at in suspects else ()
        verdicts.append(ProbeVerdict(probe, answered, "tap-stray" if answered else ""))

    groups: dict[tuple[str, str], list[ProbeVerdict]] = {}
    for verdict in verdicts:
        if verdict.code:
            name = verdict.probe.target.name if verdict.probe.target else verdict.answered[0]
            groups.setdefault((verdict.code, name if name in apart else ""), []).append(verdict)
    explainer = Explainer(judge, plan.viewport, usual, verdicts)
    explain = {
        "tap-missed": explainer.missed,
        "tap-wrong": explainer.wrong,
        "tap-doubled": explainer.doubled,
        "tap-stray": explainer.stray,
    }
    findings = [
        finding for (code, _), failed in groups.items() for finding in explain[code](failed)
    ]
    return findings, [
        ProbeResult(probe.at, probe.target and probe.target.name, answered, ok=not code)
        for probe, answered, code in verdicts
    ]


def _must_hit(judge: Judge, probe: Probe) -> ProbeVerdict:
    assert probe.target
    name = probe.target.name
    answered = judge.answer(probe.at, name)
    if (
        not answered
        and probe.beside
        and all(judge.answer(at, name) == (name,) for at in probe.beside)
    ):
        return ProbeVerdict(probe._replace(at=probe.beside[0]), (name,), "")
    if set(answered) - {name}:
        return ProbeVerdict(probe, answered, "tap-wrong")
    return ProbeVerdict(probe, answered, {0: "tap-missed", 1: ""}.get(len(answered), "tap-doubled"))
