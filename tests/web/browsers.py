"""Finds a Chromium for the page's tests. As a script, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NONE_FOUND = "No Chromium was found or could be fetched, so the tests in a browser are skipped."


def chromium(playwright):
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, names)), own if Path(own).exists() else None)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not chromium(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
        if not chromium(playwright):
            print(NONE_FOUND)
