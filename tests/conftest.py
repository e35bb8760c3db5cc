import json
import os
import shutil
import signal
import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import settings

from support.browsers import Chromium, Firefox

settings.register_profile("sixgun", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("sixgun")

# A run in the background or under nohup ignores these, and so would the commands that tests stop.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGQUIT, signal.SIG_DFL)

with mock.patch.dict(os.environ, OMP_NUM_THREADS="1"):  # Each core has tests of its own to run.
    import numpy  # noqa: F401


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # It would hide a missing flush.


class Command:
    """The `sixgun` command, run as a user runs it."""

    argv = (sys.executable, "-m", "sixgun.cli")

    def __call__(self, *args, input="", status=0, **options):
        done = subprocess.run(
            [*self.argv, *map(str, args)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            **options,
        )
        assert done.returncode == status, done.stdout[-2000:] + done.stderr[-2000:]
        return done

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)


@pytest.fixture
def sixgun():
    return Command()


@pytest.fixture(scope="module")  # No longer, since Playwright keeps an event loop running.
def _chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def browser_page(_chromium):
    """A Playwright page in headless Chromium, which fails the test on any script error."""
    errors = []
    page = _chromium.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


@pytest.fixture
def chromium(browser_page):
    return Chromium(browser_page)


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not on the PATH")
    from marionette_driver.marionette import Marionette

    log = tmp_path_factory.mktemp("firefox") / "gecko.log"
    marionette = Marionette(bin=program, headless=True, port=0, gecko_log=str(log))
    marionette.start_session()
    yield Firefox(marionette)
    marionette.quit(in_app=False)
    marionette.instance.close(clean=True)


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    """Each browser in turn, for `support.browsers` to measure pages in."""
    return request.getfixturevalue(request.param)
