"""The `--device` of the commands that take one device, and not a filter."""

from harness.devices import Device, catalogue, select
from harness.errors import UsageError
from harness.project import Project


def one_device(name: str | None, project: Project) -> Device | None:
    """The project's own, or any in the catalogue."""
    if name is None:
        return None
    chosen = select([name], catalogue() | project.devices, "--device")
    if (device := chosen.get(name.strip().lower())) is None:
        raise UsageError(f"--device takes one device, such as {min(chosen)}, and not a group")
    return device
