"""What a sweep prints: each problem, where it starts, and a device that reproduces it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from harness.devices import Device
from harness.explore.sweep.run import Swept
from harness.explore.sweep.search import FoundProblem, Reach
from harness.explore.sweep.space import OTHER, Axis, Space, Span
from harness.report.console import BOLD, DIM, GREEN, PLAIN, RED, YELLOW, Line, paint
from harness.report.words import finding_text, some
from harness.support.wording import count


def summary(sweeps: Sequence[Swept], seconds: float, colour: bool) -> str:
    """The text to print after `sweeps`, without a final newline."""
    paragraphs = [_one(swept) for swept in sweeps]
    devices = [one.space.device(alike[0].spot) for one in sweeps for alike in _grouped(one)]
    if entries := {device.id: _entry(device) for device in devices}:
        paragraphs.append([[(PLAIN, "To check these screens on every run, add to devices.toml:")]])
        paragraphs += [[[(PLAIN, line)] for line in entry] for entry in entries.values()]
    failed = any(swept.failed for swept in sweeps)
    screens = count(sum(swept.screens for swept in sweeps), "screen")
    verdict = (RED, "Failed: ") if failed else (GREEN, "Passed: ")
    paragraphs.append([[verdict, (PLAIN, f"tried {screens} in {seconds:.1f} s")]])
    return paint(paragraphs, colour)


def _grouped(swept: Swept) -> list[list[FoundProblem]]:
    """Errors first. Several targets that have one problem on the same screens are told as one."""
    alike: dict[tuple[str, ...], list[FoundProblem]] = defaultdict(list)
    for found in swept.found:
        alike[found.problem.severity, found.problem.code, _where(found, swept.space)].append(found)
    return [alike[key] for key in sorted(alike)]


def _one(swept: Swept) -> list[Line]:
    space, groups = swept.space, _grouped(swept)
    lines: list[Line] = [
        [
            (BOLD, f"{swept.scene.id} in {space.like.orientation}"),
            (PLAIN, f", {_between('shape', space.shapes)}, {_between('size', space.sizes)}: "),
            (BOLD, count(len(groups), "problem") if groups else "no problems"),
        ]
    ]
    width = max((len(found.problem.code) for found in swept.found), default=0)
    for alike in groups:
        lines += _problem(alike, space, width)
    heading = "  Not checked: "
    for check, why, everywhere in swept.not_checked:
        lines += [[(DIM, f"{heading}{check}{' on some screens' * (not everywhere)}: {why}")]]
        heading = " " * len(heading)
    return lines


def _problem(alike: list[FoundProblem], space: Space, width: int) -> Iterator[Line]:
    first = alike[0]
    finding, is_error = first.finding, first.problem.severity == "error"
    names = list(dict.fromkeys(f'"{name}"' for found in alike for name in found.problem.targets))
    what = f"{some(names)} {'are' if names[1:] else 'is'} {finding.kind} " if names else ""
    yield [
        (RED if is_error else YELLOW, f"  {finding.code:{width}}  "),
        (BOLD, f"{what}{_where(first, space)}"),
        (PLAIN, "" if is_error else " (a warning)"),
    ]
    example = finding_text(finding, f"On {space.device(first.spot).id}", brief=True)
    for line in example.split("\n"):
        yield [(PLAIN, " " * (width + 4) + line)]


def _where(found: FoundProblem, space: Space) -> str:
    spot = found.spot
    if found.general:
        return _reach(found.reaches[0], space) if found.reaches else "on every screen tried"
    lines = []
    for reach in found.reaches:
        other = OTHER[reach.axis]
        lines.append(f"{_reach(reach, space)} at {_value(other, reach.through.along(other))}")
    return ", and ".join(lines) or f"at {_value('shape', spot.shape)}, {_value('size', spot.size)}"


def _reach(reach: Reach, space: Space) -> str:
    axis, whole = reach.axis, space.span(reach.axis)

    def one(span: Span) -> str:
        if reach.patchy:
            return f"on and off {_between(axis, span)}"
        if span == whole:
            return f"for every {axis}"
        if span.low != span.high and span.high == whole.high:
            return f"above {_value(axis, span.low)}"
        if span.low != span.high and span.low == whole.low:
            return f"below {_value(axis, span.high)}"
        return _between(axis, span)

    return " and ".join(map(one, reach.spans))


def _between(axis: Axis, span: Span) -> str:
    low, high = (_value(axis, value) for value in span)
    return f"at {low}" if low == high else f"from {low.removesuffix(' pt')} to {high}"


def _value(axis: Axis, value: float) -> str:
    return f"{round(value, 2):g}:1" if axis == "shape" else f"{value:.0f} pt"


def _entry(device: Device) -> list[str]:
    fields = msgspec.to_builtins(device)
    heading = f"[devices.{fields.pop('id')}]"
    return [heading, *(f"{key} = {_toml(value)}" for key, value in fields.items())]


def _toml(value: object) -> str:
    """`value` as TOML. For strings, numbers and lists of numbers, that is the same as JSON."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
