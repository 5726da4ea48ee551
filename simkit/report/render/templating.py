"""Filling the templates. Whatever is put into one is escaped for its language."""

import re
from base64 import b64encode
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from simkit.names import printable


def render(name: str, **values: object) -> bytes:
    """Fill the template of the file `name` with `values`, and return the file's content."""
    template = _environment(is_html=name.endswith(".html")).get_template(f"{name}.jinja")
    return template.render(values).encode()


@cache
def _environment(is_html: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("simkit.report.render"),
        autoescape=is_html,
        finalize=_as_page_text if is_html else _as_markdown_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda content: b64encode(content).decode()
    environment.filters["code"] = lambda text: Markup(printable(text))
    return environment


def _as_page_text(value: object) -> object:
    """Spell out control characters. Jinja escapes HTML afterwards, but would let those through."""
    return value if isinstance(value, Markup) else printable(str(value))


def _as_markdown_text(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return re.sub(r"([\\`*_\[\]<>|$&#~])", r"\\\1", printable(str(value)))
