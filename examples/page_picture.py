"""Makes the README's picture of the page. It needs Playwright, and Chromium on the PATH."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "page.png"
HEIGHT, GAP = 720, 24


def screen(browser: Browser, address: str, width: int, taps: list[str]) -> Image.Image:
    page = browser.new_page(viewport={"width": width, "height": HEIGHT}, reduced_motion="reduce")
    page.set_default_timeout(180_000)
    page.goto(address)
    page.wait_for_selector(".hand button, .choices button")
    for selector in taps:
        page.click(selector)
    return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    command = [sys.executable, "-m", "montecarlo", "serve", "--port", "0", "--no-open"]
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        server = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"MONTECARLO_DATA_DIR": data}
        )
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            desktop = screen(browser, f"{address}#deal?game=cuarenta&seed=19&seat=3", 1040, ["text=Hint", ".verdict"])
            phone = screen(browser, f"{address}#deal?game=cuajo&seed=2&seat=2", 360, [])
        finally:
            server.terminate()
    both = Image.new("RGBA", (desktop.width + GAP + phone.width, HEIGHT))
    both.paste(desktop, (0, 0))
    both.paste(phone, (desktop.width + GAP, 0))
    both.save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
