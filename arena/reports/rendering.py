"""Self-contained HTML pages. Everything put into a template is escaped, so names stay text."""

from pathlib import Path

import jinja2
import msgspec

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.policies["json.dumps_function"] = lambda value: msgspec.json.encode(value).decode()
_environment.policies["json.dumps_kwargs"] = {}


def render_page(template: str, **context: object) -> str:
    return _environment.get_template(template).render(context)
