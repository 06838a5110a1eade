"""A Mac's cells are in points, so a baseline of its pixels no longer fits."""


def test_a_baseline_in_pixels_says_why_it_fails_and_can_be_recorded_again(project):
    project.with_tiles().scenes("plain", "class Plain(Tile): pass")
    project.write("devices.toml", '[devices.mac]\nsize = [800, 500]\nscale = 2\nplatform = ""')
    project.harness("update", status=0)
    project.edit("devices.toml", '""', '"macos"')
    assert "the screen was 800x500, and is now 400x250" in project.harness("check", status=1).stdout
    project.harness("update", status=0)
    project.harness("check", status=0)
