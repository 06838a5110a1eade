"""Real devices, each with the source of its figures."""

import csv
from functools import cache
from pathlib import Path

import msgspec

from harness.devices.device import Device

# One of each shape, from 22:9 phones through 4:3 tablets to an ultrawide monitor.
_DEFAULT = (
    "iphone-se-3",
    "iphone-15",
    "iphone-16-pro-max",
    "galaxy-nexus",
    "pixel-8",
    "galaxy-s24",
    "xperia-5-iii",
    "galaxy-z-flip6",
    "galaxy-z-fold6-inner",
    "ipad-9",
    "ipad-10",
    "pixel-tablet",
    "steam-deck",
    "laptop-1366",
    "desktop-1080p",
    "ultrawide-3440",
)
_LISTS = ("size", "insets", "turned_insets", "cutout")


@cache
def catalogue() -> dict[str, Device]:
    """Every packaged device, by id."""
    with Path(__file__).with_name("catalogue.csv").open(encoding="utf-8", newline="") as file:
        rows = [
            {key: text.split() if key in _LISTS else text for key, text in row.items() if text}
            for row in csv.DictReader(file)
        ]
    return {device.id: device for device in msgspec.convert(rows, list[Device], strict=False)}


@cache
def groups() -> dict[str, tuple[str, ...]]:
    """The ids in each group: `default`, `all`, and one for each kind, such as `phones`."""
    by_kind: dict[str, tuple[str, ...]] = {}
    for device in catalogue().values():
        by_kind[f"{device.kind}s"] = (*by_kind.get(f"{device.kind}s", ()), device.id)
    return {"default": _DEFAULT, **by_kind, "all": tuple(catalogue())}
