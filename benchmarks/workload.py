"""A project of scenes on the 16 default devices: half photographic, half with crisp text."""

import shutil
from pathlib import Path

from PIL import Image, ImageOps

HERE = Path(__file__).parent
PHOTOS = ("astronaut", "coffee", "chelsea", "rocket", "hubble_deep_field", "immunohistochemistry")


def write_project(root: Path, scenes: int) -> Path:
    from skimage import data  # Slow to import, and the other benchmarks need none of it.

    folder = root / "scenes"
    folder.mkdir(parents=True)
    (root / "devices.toml").write_text('use = ["default"]\n')
    shutil.copy(HERE / "art.py", folder / "_art.py")
    shutil.copy(HERE / "peers.py", root / "peers.py")
    for number, name in enumerate(PHOTOS):
        photo = ImageOps.fit(Image.fromarray(getattr(data, name)()), (480, 800))
        photo.save(folder / f"_photo{number}.bmp")
    for first in range(0, scenes, 4):
        classes = (_scene(number) for number in range(first, min(first + 4, scenes)))
        text = "from scenes._art import Menu\n" + "".join(classes)
        (folder / f"worlds_{first:03}.py").write_text(text)
    return root


def _scene(number: int) -> str:
    photo = number // 2 % len(PHOTOS) if number % 2 else None
    return (
        f"\n\nclass World{number}(Menu):\n"
        f"    number, photo, crisp = {number}, {photo}, {number % 4 >= 2}\n"
    )
