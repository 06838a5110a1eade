"""`harness devices`."""

from argparse import Namespace
from pathlib import Path

from harness.devices import Device, catalogue, groups, read_devices, select
from harness.support.folders import DEVICES, find_root

_HEADINGS = ("", "id", "size", "scale", "ppi", "insets", "pointer", "name")


def run(arguments: Namespace) -> int:
    """Print a table of the catalogue's devices and the project's own."""
    root = find_root(Path.cwd())
    used = read_devices(root / DEVICES) if root else {}
    devices = catalogue() | used
    if arguments.names:
        devices = select(arguments.names, devices, "devices")
    rows = [_HEADINGS, *(_row(device, device.id in used) for device in devices.values())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    print(f"\n? is unknown{'; * is in this project' * bool(used)}. Groups: {', '.join(groups())}.")
    return 0


def _row(device: Device, used: bool) -> tuple[str, ...]:
    def figures(*numbers: float | None) -> str:
        return " ".join("?" if number is None else f"{number:g}" for number in numbers)

    return (
        "*" * used,
        device.id,
        "{}x{}".format(*device.size),
        figures(device.scale),
        figures(device.ppi),
        figures(*device.insets or [None]),
        device.pointer,
        device.name,
    )
