"""A scene as the process that runs the checks knows it: plain data, with none of its code."""

from typing import NamedTuple

from harness.declare.scene import Program
from harness.declare.settings import Settings
from harness.devices import Device, orientation_of
from harness.support.names import cell_key
from harness.viewport import Design, Policy, Viewport, design_sizes


class SceneSpec(NamedTuple):
    id: str
    file: str
    """Relative to the project. Empty for a Program that is in no scene file."""
    source: str | Program
    """Where `file` holds it, such as `title` or `shop['en']`; or the Program itself."""
    is_program: bool
    design: Design | None
    policy: Policy
    settings: Settings
    takes_taps: bool
    resizes: bool
    """Whether the screen changes on the way to the frame that is checked."""
    has_targets: bool = True
    """False for a Program that declares none. A Scene's are not known until it runs."""
    env: tuple[tuple[str, str], ...] = ()
    """A Program's environment variables, which are set before its scene file is loaded."""

    def held(self, device: Device) -> list[Device]:
        """`device` in each orientation that this scene runs in."""
        device = device.in_points()
        wanted = self.settings.orientations
        if wanted == "portrait" or wanted == "landscape":
            return [device.held(wanted)]
        sizes = []
        if self.policy != "screen":
            one = Viewport.of(self.design, device.size, self.policy).design
            sizes = design_sizes(self.design) if self.design and not wanted else [one]
        shapes = {orientation_of(size) for size in sizes if size[0] != size[1]}
        if wanted == "both":
            shapes = {"portrait", "landscape"}
        turns = {(held := device.held(shape)).orientation: held for shape in sorted(shapes)[::-1]}
        return list(turns.values()) or [device]


class Cell(NamedTuple):
    """One scene on one device in one orientation."""

    scene: SceneSpec
    device: Device

    @property
    def key(self) -> str:
        """The cell's name within its scene."""
        return cell_key(self.device.id, self.device.orientation)

    @property
    def id(self) -> str:
        return f"{self.scene.id}/{self.key}"
