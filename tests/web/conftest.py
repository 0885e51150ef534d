import os

import pytest
from browsers import NONE_FOUND, chromium
from local_site import Site
from playwright.sync_api import expect, sync_playwright

_PATIENCE = 180_000  # milliseconds: a game may have to be compiled


@pytest.fixture
def site(tmp_path):
    served = Site(tmp_path / "data")
    yield served
    served.stop()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not (path := chromium(playwright)):
            (pytest.fail if os.environ.get("MONTECARLO_NEEDS_BROWSER") else pytest.skip)(NONE_FOUND)
        expect.set_options(timeout=_PATIENCE)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def phone(browser):
    """A tab 360 pixels wide. No script of it may fail, and it may ask nothing of another site."""
    context = browser.new_context(viewport={"width": 360, "height": 720}, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(_PATIENCE)
    faults, asked = [], []
    context.on("weberror", lambda event: faults.append(event.error))
    context.on("request", lambda request: asked.append(request.url))
    context.on("dialog", lambda dialog: dialog.accept())
    yield context.new_page()
    context.close()
    assert not faults
    assert not [url for url in asked if not url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:"))]
