"""Using the report's page, and reading what it shows."""

import io
import shlex

from PIL import Image

from tests.report.samples import COLOURS

PHONE = {"width": 390, "height": 800}


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def filters_of(page):
    """The options of the accept command that choose its cells."""
    words = shlex.split(page.text_content("#command"))
    assert words[:2] == ["harness", "accept"]
    assert words[-4::2] == ["--run", "--from"]
    return " ".join(words[2:-4])


def copy_command(page):
    """Copy the accept command by its key, and read it back by pasting it into the filter."""
    press(page, "c")
    page.wait_for_selector("text=Copied")
    press(page, "/", "ControlOrMeta+v")
    return page.input_value("#search")


def photograph(page, selector):
    """An element as it looks once the pictures in it have loaded."""
    element = page.locator(selector).first
    element.scroll_into_view_if_needed()
    element.evaluate("""element => Promise.allSettled(
        [...element.querySelectorAll("img, image")].map(picture => picture.decode()))""")
    return Image.open(io.BytesIO(page.screenshot(clip=element.bounding_box()))).convert("RGB")


def pictures_shown(page, selector="#panes"):
    """Which of the sample pictures can be seen in an element."""
    colours = {colour for n, colour in photograph(page, selector).getcolors(2**24) if n > 1000}
    return {role for role, colour in COLOURS.items() if colour in colours}


def drawn_box(page, selector):
    """The bounds of an overlay's shape, in device pixels."""
    box = "line => ['x', 'y', 'width', 'height'].map(side => Math.round(line.getBBox()[side]))"
    return tuple(page.eval_on_selector(selector, box))


def zoom(page):
    return int(page.text_content("#zoom-fit").rstrip("%"))


def pinch(page, middle, start, end):
    """Spread two fingers from `start` to `end` CSS pixels either side of `middle`."""
    x, y = middle
    touches = [[{"x": x + side * gap, "y": y} for side in (-1, 1)] for gap in (start, end)]
    if page.context.browser.browser_type.name == "chromium":
        session = page.context.new_cdp_session(page)
        for type, points in zip(("Start", "Move", "End"), (*touches, []), strict=True):
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{type}", "touchPoints": points}
            )
        return
    # Playwright has no second finger for Firefox, so the page is sent what fingers would cause.
    for type, points in zip(("down", "move", "up"), (*touches, touches[1]), strict=True):
        for id, point in enumerate(points):
            finger = {"pointerId": id, "pointerType": "touch", "clientX": point["x"], "clientY": y}
            page.locator("#panes .screen").first.dispatch_event(f"pointer{type}", finger)
