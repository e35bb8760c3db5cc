"""Measuring pages in a real browser. `measure.js` says what counts as a fault."""

import json
import time
from pathlib import Path

DESKTOP, PHONE = (1280, 800), (390, 720)
_MEASURE = Path(__file__).with_name("measure.js").read_text(encoding="utf-8")


class Browser:
    def open(self, path, size):
        raise NotImplementedError

    def run(self, script):
        """What these statements return, when they are run in the page."""
        raise NotImplementedError

    def wait_for(self, *selectors):
        """The first of these that is on the page, once any is."""
        script = f"return {json.dumps(selectors)}.find((it) => document.querySelector(it));"
        deadline = time.monotonic() + 90
        while not (found := self.run(script)):
            assert time.monotonic() < deadline, self.run("return document.body.innerText")
            time.sleep(0.01)
        return found

    def faults(self, *, may_scroll="", on_screen=(), steps=0):
        """All that is clipped, overlapping, too small, too faint or broken in mid-word."""
        options = {"mayScroll": may_scroll, "onScreen": on_screen, "steps": steps}
        return self.run(f"{_MEASURE}\nreturn measure({json.dumps(options)});")


class Chromium(Browser):
    """By way of a Playwright page."""

    def __init__(self, page):
        self.page = page

    def open(self, path, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.goto(Path(path).resolve().as_uri())
        return self

    def visit(self, address, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.goto(address)

    def click(self, selector):
        self.page.locator(selector).first.click()

    def run(self, script):
        return self.page.evaluate(f"() => {{ {script} }}")


class Firefox(Browser):
    """By way of Marionette. A window can't be as narrow as a phone, so the page is in a frame."""

    def __init__(self, marionette):
        self.marionette = marionette

    def open(self, path, size):
        page = Path(path).resolve()
        holder = page.with_suffix(".framed.html")
        frame = f'<iframe src="{page.as_uri()}" width="{size[0]}" height="{size[1]}"></iframe>'
        holder.write_text(f"<!doctype html>{frame}", encoding="utf-8")
        self.marionette.set_window_rect(width=1366, height=1000)
        self.marionette.navigate(holder.as_uri())
        self.marionette.switch_to_frame(0)
        return self

    def visit(self, address, size):
        """The server's pages refuse to be framed, so this is only as narrow as a window can be."""
        self.marionette.set_window_rect(width=size[0], height=size[1] + 100)
        self.marionette.navigate(address)

    def click(self, selector):
        self.marionette.find_element("css selector", selector).click()

    def run(self, script):
        return self.marionette.execute_script(script, sandbox=None)
