"""Check a pygame game's picture and tap targets on a whole matrix of devices."""

# Names load on first use: pytest imports this package in every project that has it installed,
# and a game that ships with `harness.viewport` should pay for nothing else.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from harness.scene import Program as Program
    from harness.scene import Scene as Scene
    from harness.settings import Allow as Allow
    from harness.steps import drag as drag
    from harness.steps import key as key
    from harness.steps import resize as resize
    from harness.steps import rotate as rotate
    from harness.steps import tap as tap
    from harness.steps import text as text
    from harness.steps import wait as wait
    from harness.targets import Target as Target

_HOMES = {
    "Allow": "settings",
    "Program": "scene",
    "Scene": "scene",
    "Target": "targets",
    **dict.fromkeys(("drag", "key", "resize", "rotate", "tap", "text", "wait"), "steps"),
}
__all__ = [
    "Allow",
    "Program",
    "Scene",
    "Target",
    "drag",
    "key",
    "resize",
    "rotate",
    "tap",
    "text",
    "wait",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'harness' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"harness.{_HOMES[name]}"), name)
