"""Draw the site's home-screen icons from art/tiger.svg. It needs Chromium on the PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parent.parent / "src" / "bagh" / "pages" / "static"
# Phones cut an icon to a shape of their own, and keep only a circle of 80% for sure.
PAGE = '<body style="margin: 0; background: #440b0a"><div style="padding: 10%">{}</div></body>'

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(PAGE.format((STATIC / "art" / "tiger.svg").read_text("utf-8")))
        page.screenshot(path=STATIC / "site" / f"icon-{size}.png")
    browser.close()
