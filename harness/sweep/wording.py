"""What a sweep prints: each problem, where it starts, and a device that reproduces it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from harness.devices import Device
from harness.report.console import BOLD, DIM, GREEN, PLAIN, RED, YELLOW, Line, paint
from harness.report.terminal import quoted_output
from harness.report.words import count, some
from harness.sweep import Swept
from harness.sweep.search import Found, Reach
from harness.sweep.space import Axis, Space, Span


def summary(sweeps: Sequence[Swept], seconds: float, colour: bool) -> str:
    paragraphs = [_one(swept) for swept in sweeps]
    devices = [swept.space.device(found.spot) for swept in sweeps for found in swept.found]
    if entries := {device.id: _entry(device) for device in devices}:
        paragraphs.append([[(PLAIN, "To check these screens on every run, add to devices.toml:")]])
        paragraphs += [[[(PLAIN, line)] for line in entry] for entry in entries.values()]
    failed = any(swept.failed for swept in sweeps)
    screens = count(sum(swept.screens for swept in sweeps), "screen")
    verdict = (RED, "Failed: ") if failed else (GREEN, "Passed: ")
    paragraphs.append([[verdict, (PLAIN, f"tried {screens} in {seconds:.1f} s")]])
    return paint(paragraphs, colour)


def _one(swept: Swept) -> list[Line]:
    space = swept.space
    alike: dict[tuple[object, ...], list[Found]] = defaultdict(list)
    for found in swept.found:
        alike[found.problem.severity, found.problem.code, _where(found, space)].append(found)
    lines: list[Line] = [
        [
            (BOLD, f"{swept.scene.id} in {space.like.orientation}"),
            (PLAIN, f", {_between('shape', space.shapes)}, {_between('size', space.sizes)}: "),
            (BOLD, count(len(alike), "problem") if alike else "no problems"),
        ]
    ]
    width = max((len(found.problem.code) for found in swept.found), default=0)
    for key in sorted(alike):
        lines += _problem(alike[key], space, width)
    for check, why, everywhere in swept.not_checked:
        lines += [[(DIM, f"  Not checked: {check}{' on some screens' * (not everywhere)}: {why}")]]
    return lines


def _problem(alike: list[Found], space: Space, width: int) -> Iterator[Line]:
    """Several targets that have one problem on the same screens are told as one."""
    first = alike[0]
    finding, is_error = first.finding, first.problem.severity == "error"
    names = list(dict.fromkeys(f'"{name}"' for found in alike for name in found.problem.targets))
    what = f"{some(names)} {'are' if names[1:] else 'is'} {finding.kind} " if names else ""
    yield [
        (RED if is_error else YELLOW, f"  {finding.code:{width}}  "),
        (BOLD, f"{what}{_where(first, space)}"),
        (PLAIN, "" if is_error else " (a warning)"),
    ]
    example = f"On {space.device(first.spot).id}: {finding.message}"
    for line in (*example.split("\n"), *quoted_output(finding)):
        yield [(PLAIN, " " * (width + 4) + line)]


def _where(found: Found, space: Space) -> str:
    reaches = [reach for reach in found.reaches if len(set(space.span(reach.axis))) == 2]
    if not reaches:
        return f"at {_value('shape', found.spot.shape)} and {_value('size', found.spot.size)}"
    limited = [r for r in reaches if r.patchy or r.spans != [space.span(r.axis)]]
    if deciding := [reach for reach in limited if reach.decides]:
        return _reach(deciding[0], space)
    if all(reach.decides for reach in reaches):
        return "on every screen"
    other: dict[Axis, Axis] = {"shape": "size", "size": "shape"}
    return ", and ".join(
        f"{_reach(reach, space)} at {_value(axis := other[reach.axis], found.spot.along(axis))}"
        for reach in limited or reaches
    )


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
    """For strings, numbers and lists of numbers, JSON is TOML."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
