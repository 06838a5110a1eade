"""Pictures and candidates as a run would leave them, made without rendering."""

import numpy as np
import pygame
from xxhash import xxh3_64_hexdigest

from harness.baselines import SceneBaselines, trim
from harness.baselines.accept import accept
from harness.imaging.grid import Grid, Picture, area
from harness.imaging.pixels import encode_png, hex_colour
from harness.results.cell import CellResult, Pictures
from harness.results.recording import Candidate, Recording
from harness.viewport import Viewport, has_bars

DESIGN = (48, 80)
PHONE, TALL, TABLET, DESKTOP, TINY = (118, 256), (108, 264), (164, 236), (192, 108), (32, 48)


def picture(screen, policy="fit", *, art=0, dot=None, bars=0x102030, design=DESIGN, exact=True):
    """A pattern fixed to the stage. `dot` is a white pixel, counted from the stage's corner."""
    grid = Grid.of(Viewport.of(design, screen, policy))
    down, across = np.indices(grid.size[::-1])
    x, y = across - grid.x.origin, down - grid.y.origin
    pixels = ((x // 3 * 0x050301 + y // 2 * 0x010407 + art * 0x313131) & 0x7F7F7F).astype(np.uint32)
    for bar in grid.picture.bars if has_bars(policy) else ():
        pixels[area(bar)] = bars
    if dot:
        pixels[dot[1] + grid.y.origin, dot[0] + grid.x.origin] = 0xFFFFFF
    return Picture(pixels, grid, exact)


def point_scaled(screen):
    """The pattern as pygame shrinks it, on a screen smaller than the design."""
    shown, full = picture(screen), pygame.Surface(DESIGN, depth=32)
    pygame.surfarray.blit_array(full, picture(DESIGN).pixels.T)
    small = pygame.transform.scale(full, shown.grid.stage[2:])
    shown.pixels[area(shown.grid.stage)] = pygame.surfarray.array2d(small).T
    return shown


def frame_digest(picture):
    return xxh3_64_hexdigest(picture.pixels.tobytes() + repr(picture.grid).encode())


def key(device):
    return f"{device}/portrait"


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


class Project:
    """A baselines folder, and the candidate files of its runs."""

    def __init__(self, root):
        self.baselines = root / "baselines"
        self.folder = self.baselines / "menu"
        self.manifest = self.folder / "manifest.json"
        self.files = {}

    def store(self, scene="menu"):
        return SceneBaselines(self.baselines / scene)

    def pngs(self, kind=""):
        return sorted(self.folder.glob(f"{kind}*.png"))

    def check(self, scene="menu", **pictures):
        return [self._cell(scene, device, shown) for device, shown in pictures.items()]

    def accept(self, cells):
        return accept(self.files.__getitem__, self.baselines, cells)

    def record(self, scene="menu", **pictures):
        return self.accept(self.check(scene, **pictures))

    def expects(self, scene="menu", **pictures):
        """Whether each device's baseline is this very picture, by pixels and by digest."""
        store = self.store(scene)
        for device, wanted in pictures.items():
            got = store.picture(key(device))
            same = got[1:] == wanted[1:] and np.array_equal(got.pixels, wanted.pixels)
            if not (same and store.proves(key(device), frame_digest(wanted))):
                return False
        return True

    def _cell(self, scene, device, shown):
        (box, bars), grid = trim(shown), shown.grid
        data = encode_png(shown.pixels[area(box)])
        checksum = xxh3_64_hexdigest(data)
        name = f"pictures/{checksum}.png"
        self.files[name] = data
        colour = None if bars is None else hex_colour(bars)
        recording = Recording(grid.screen, grid.design, grid.stage, shown.exact, "linux", "sdl 2")
        replaces = self.store(scene).fingerprint(key(device))
        return CellResult(
            scene,
            device,
            "portrait",
            "failed",
            pictures=Pictures(tuple(grid.on_device(box)), name, bars=colour),
            candidate=Candidate(recording, box[:2], checksum, frame_digest(shown), replaces),
        )
