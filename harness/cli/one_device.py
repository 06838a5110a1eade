"""The `--device` of the commands that take one device, and not a filter."""

from pathlib import Path

from harness.devices import Device, catalogue, read_devices, select
from harness.errors import UsageError
from harness.folders import DEVICES


def one_device(name: str | None, root: Path) -> Device | None:
    """The project's own, or any in the catalogue."""
    if name is None:
        return None
    chosen = select([name], catalogue() | read_devices(root / DEVICES), "--device")
    if (device := chosen.get(name.strip().lower())) is None:
        raise UsageError(f"--device takes one device, such as {min(chosen)}, and not a group")
    return device
