"""Laying sections out as HTML or Markdown. Whatever is put in is escaped for its language."""

import re
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from simkit.names import printable

COMMAND = re.compile(r"`((?:simkit |-)[\w .:=-]+)`")


def render(package: str, name: str, **values: object) -> bytes:
    """Fill the template of the file `name` with `values`, and return the file's content.

    The template is one of `package`. It may use the macros of this package's own templates.
    """
    template = _environment(package, is_html=name.endswith(".html")).get_template(f"{name}.jinja")
    return template.render(values).encode()


@cache
def _environment(package: str, is_html: bool) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("simkit.answers")]),
        autoescape=is_html,
        finalize=_as_page_text if is_html else _as_markdown_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["code"] = lambda text: Markup(printable(text))
    environment.filters["prose"] = _as_page_prose if is_html else _as_markdown_prose
    return environment


def _as_page_prose(text: str) -> Markup:
    """Escape a paragraph, and mark the commands and flags that it has in backticks as code."""
    return Markup(COMMAND.sub(r"<code>\1</code>", str(escape(printable(text)))))


def _as_markdown_prose(text: str) -> Markup:
    pieces = enumerate(COMMAND.split(text))
    return Markup("".join(f"`{p}`" if index % 2 else _as_markdown_text(p) for index, p in pieces))


def _as_page_text(value: object) -> object:
    """Spell out control characters. Jinja escapes HTML afterwards, but would let those through."""
    return value if isinstance(value, Markup) else printable(str(value))


def _as_markdown_text(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return re.sub(r"([\\`*_\[\]<>|$&#~])", r"\\\1", printable(str(value)))
