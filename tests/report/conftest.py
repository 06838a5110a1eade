import os
import shutil

import pytest

from harness.report.files import write_reports
from tests.report.samples import write_pictures


@pytest.fixture(autouse=True)
def no_step_summary(monkeypatch):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


# No wider: while Playwright is open, its event loop would break other tests' use of asyncio.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the report's browser tests need `chromium` on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
        browser.close()


@pytest.fixture
def page(browser):
    """A tab that fails its test if the page throws, alerts or asks the network for anything."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda ask: ask.url.startswith(("file:", "data:")) or faults.append(ask.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def show(page, tmp_path):
    """Write the report of some results and open it from disk."""

    def show(results, folder=tmp_path):
        write_pictures(folder)
        write_reports(results, folder, tmp_path)
        page.goto((folder / "report.html").as_uri())
        return page

    return show
