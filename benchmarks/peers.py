"""The other pipelines, as plain pytest tests. Copied into the benchmark's project."""

import hashlib
import importlib
import os
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame
import pytest

from harness.devices import read_devices

ROOT = Path(__file__).parent
MODULES = [importlib.import_module(f"scenes.{p.stem}") for p in sorted(ROOT.glob("scenes/w*.py"))]
SCENES = [kind for module in MODULES for name, kind in vars(module).items() if "World" in name]
DEVICES = [device.held("portrait") for device in read_devices(ROOT / "devices.toml").values()]
CELLS = {f"{kind.__name__}-{device.id}": (kind, device) for kind in SCENES for device in DEVICES}
GOLDENS, ACTUAL = ROOT / "peer-goldens", ROOT / "peer-actual"

pygame.font.init()
pygame.display.init()
pygame.display.set_mode((1, 1))
GOLDENS.mkdir(exist_ok=True)
ACTUAL.mkdir(exist_ok=True)
pytestmark = pytest.mark.parametrize("cell", CELLS)


def render(cell: str) -> pygame.Surface:
    kind, device = CELLS[cell]
    scene, surface = kind(), pygame.Surface(device.size)
    scene.screen = device.screen(kind.design, kind.policy)
    scene.draw(surface)
    return surface


def sha256(cell: str) -> str:
    return hashlib.sha256(render(cell).get_buffer()).hexdigest()


def save(cell: str, folder: Path, **options: int) -> str:
    from PIL import Image

    surface, path = render(cell), str(folder / f"{cell}.png")
    image = Image.frombuffer("RGB", surface.size, surface.get_buffer(), "raw", "BGRX", 0, 1)
    image.save(path, **options)
    return path


def test_render(cell: str) -> None:
    assert render(cell).size == CELLS[cell][1].size


def test_record_hash(cell: str) -> None:
    assert (GOLDENS / f"{cell}.txt").write_text(sha256(cell))


def test_hash(cell: str) -> None:
    assert sha256(cell) == (GOLDENS / f"{cell}.txt").read_text()


def test_record_png(cell: str) -> None:
    assert os.path.getsize(save(cell, GOLDENS))


def test_blazediff(cell: str) -> None:
    import blazediff

    diff = str(ACTUAL / f"{cell}-diff.png") if (ROOT / "scenes/_changed").exists() else None
    actual = save(cell, ACTUAL, compress_level=1)
    if not blazediff.compare(str(GOLDENS / f"{cell}.png"), actual, diff, threshold=0).match_result:
        pytest.fail("the picture changed", pytrace=False)
