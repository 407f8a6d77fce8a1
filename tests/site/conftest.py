"""Ways to visit the built site."""

import os

import pytest

from bagh.site.build import write_site
from bagh.site.runtime import prepare_runtime
from tests import webkit
from tests.app_fixtures import PATIENCE_MS
from tests.browsers import MY_TURN


@pytest.fixture
def visit(site_host, new_page):
    def open_page(**options):
        page = new_page(site_host.url, **options)
        page.allowed_errors += ["Failed to load resource", "net::ERR_"]
        page.wait_for_selector(MY_TURN)
        return page

    return open_page


@pytest.fixture
def launch(browser, chromium_path, tmp_path):
    """Start Chromium on a profile that is kept on the disk, as a person's is."""
    contexts = []

    def start():
        contexts.append(
            browser.browser_type.launch_persistent_context(
                tmp_path / "profile", executable_path=chromium_path, locale="en"
            )
        )
        contexts[-1].set_default_timeout(120_000)
        return contexts[-1].new_page()

    yield start
    for context in contexts:
        context.close()


@pytest.fixture
def write_small_site(solved_home, tmp_path, monkeypatch):
    def write(**options):
        monkeypatch.setenv("BAGH_HOME", str(solved_home))
        write_site(tmp_path / "small", prepare_runtime(), placement=False, **options)
        return tmp_path / "small"

    return write


@pytest.fixture
def open_webkit():
    """open_webkit(profile), or with no profile a private window."""
    if os.environ.get("BAGH_TEST_WEBKIT") != "required" and not webkit.is_installed():
        pytest.skip("install WebKitGTK, its Python bindings and xvfb, as .ci/run does")
    windows = []

    def open_window(profile=None):
        windows.append(webkit.WebKit(profile, PATIENCE_MS / 1000))
        windows[-1].start()
        return windows[-1]

    yield open_window
    for window in windows:
        window.stop()
