"""The packaged catalogue, and a project's choice from it in `devices.toml`."""

from harness.devices.catalogue import catalogue, groups
from harness.devices.device import Device, Orientation, Pointer, orientation_of
from harness.devices.selection import one_device, read_devices, select

__all__ = [
    "Device",
    "Orientation",
    "Pointer",
    "catalogue",
    "groups",
    "one_device",
    "orientation_of",
    "read_devices",
    "select",
]
