"""Measuring pages in a real browser. `measure.js` says what counts as a fault."""

import json
from pathlib import Path

DESKTOP, PHONE = (1280, 800), (390, 720)
_MEASURE = Path(__file__).with_name("measure.js").read_text(encoding="utf-8")


class Browser:
    def open(self, path, size):
        raise NotImplementedError

    def run(self, script):
        """What these statements return, when they are run in the page."""
        raise NotImplementedError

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
        self.marionette.navigate(holder.as_uri())
        self.marionette.switch_to_frame(0)
        return self

    def run(self, script):
        return self.marionette.execute_script(script, sandbox=None)
