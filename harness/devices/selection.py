"""Choosing devices: from `devices.toml`, or by id and group."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from harness.devices.catalogue import catalogue, groups
from harness.devices.device import Device
from harness.support.errors import UsageError, unknown
from harness.support.names import near_miss, require_id
from harness.support.toml import convert, read_toml

_OTHER_NAMES = {"ipados": "ios", "iphone": "ios", "ipad": "ios", "mac": "macos", "osx": "macos"}
"""Other names for a platform. They are refused, as they would miss its minimum sizes."""


class _DevicesFile(Struct):
    use: list[str] | str | None = None
    devices: dict[str, Any] = {}


def read_devices(path: Path) -> dict[str, Device]:
    """The devices that `devices.toml` asks for. A file that names none gets the default set."""
    file = convert(read_toml(path), _DevicesFile, str(path))
    own = _own_devices(file.devices, path)
    use = [file.use] if isinstance(file.use, str) else file.use
    if use == [] and not own:
        raise UsageError(
            f'{path}: use is empty, so there is no device to check on; write use = ["default"], '
            "or ids from `harness devices`"
        )
    if use is None:
        use = [] if own else ["default"]
    return select(use, catalogue() | own, f"{path}: use") | own


def _own_devices(tables: Mapping[str, Any], path: Path) -> dict[str, Device]:
    """The devices that the file's `[devices.NAME]` tables define, by id."""
    own: dict[str, Device] = {}
    for name, table in tables.items():
        where, id = f"{path}: [devices.{name}]", name.lower()
        require_id(id, where)
        if id in own or id in catalogue() or id in groups():
            raise UsageError(f"{where}: the id {id!r} is taken, whatever its letter case")
        device = convert(table, Device, where, internal=("density",))
        words = {key: _checked_word(device, key, where) for key in ("kind", "platform")}
        own[id] = replace(device, id=id, name=device.name or name, **words)
    return own


def _checked_word(device: Device, key: str, where: str) -> str:
    """A device's kind or platform, in lower case. It may be new, but not a misspelling."""
    word = normalize("NFKC", getattr(device, key)).strip().lower()
    known = {getattr(listed, key) for listed in catalogue().values()}
    others = _OTHER_NAMES | {"tvos": "tvos"} if key == "platform" else {}
    if word in known:
        return word
    meant = others.get(word) or near_miss(word, sorted(known | set(others.values())))
    if meant and meant != word:
        raise UsageError(f"{where}: {key}: unknown value {word!r}; did you mean {meant!r}?")
    return word


def select(names: Iterable[str], devices: Mapping[str, Device], where: str) -> dict[str, Device]:
    """Those of `devices` that `names` mean, by id. A name is an id or a group, in any case.

    An unknown name is a UsageError, whose message starts with `where`.
    """
    chosen: dict[str, Device] = {}
    for name in names:
        id = name.strip().lower()
        if id in devices:
            chosen[id] = devices[id]
        elif id in groups():
            # A project's own device joins a group by its kind.
            alike = [key for key, device in devices.items() if id in ("all", f"{device.kind}s")]
            chosen |= {key: devices[key] for key in (*groups()[id], *alike) if key in devices}
        elif id in catalogue():
            raise UsageError(f"{where}: {id!r} is not in this project's devices.toml")
        else:
            raise UsageError(f"{where}: {unknown('device', name, [*devices, *groups()])}")
    return chosen


def find_device(name: str, own: Mapping[str, Device], where: str) -> Device:
    """The device with the id `name`, from the catalogue or from the project's `own`.

    A group or an unknown name is a UsageError, whose message starts with `where`.
    """
    chosen = select([name], {**catalogue(), **own}, where)
    if (device := chosen.get(name.strip().lower())) is None:
        raise UsageError(f"{where} takes one device, such as {min(chosen)}, and not a group")
    return device
