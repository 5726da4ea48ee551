"""Checking what a user typed against a model, with messages that say what to mend."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from simkit.engine.game import M, Model
from simkit.errors import BadInput, choose

WHOLE = "must be a whole number"
NUMBER = "must be a number"
YES_OR_NO = "must be true or false"
DEMANDS = {
    "greater_than_equal": "must be at least {ge:,g}",
    "less_than_equal": "must be at most {le:,.0f}",
    "int_parsing": WHOLE,
    "int_type": WHOLE,
    "int_from_float": WHOLE,
    "float_parsing": NUMBER,
    "float_type": NUMBER,
    "finite_number": NUMBER,
    "bool_parsing": YES_OR_NO,
    "bool_type": YES_OR_NO,
    "string_type": "must be text in quotes",
    "string_too_long": "must be at most {max_length} characters long",
    "list_type": "must be a list",
    "too_short": "must have at least {min_length} entry",
    "too_long": "must have at most {max_length} entries",
    "dict_type": "must be a table of keys and values",
    "model_type": "must be a table of keys and values",
    "literal_error": "must be {expected}",
}
MOST_QUOTED = 40


def checked(model: type[M], given: Mapping[str, Any]) -> M:
    """The model, from keys in any spelling. Each mistake gets a line of the error."""
    try:
        return model.model_validate(_respelt(model, given))
    except ValidationError as error:
        raise BadInput("\n".join(map(_complaint, error.errors()))) from None


def fields(model: type[Model], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Every single value of a model, under its dotted key."""
    for name, field in model.model_fields.items():
        if inner := _inner_model(field):
            yield from fields(inner, f"{prefix}{name}.")
        else:
            yield prefix + name, field


def flattened(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as one, with dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        flat |= (
            flattened(value, f"{prefix}{key}.")
            if isinstance(value, dict)
            else {prefix + key: value}
        )
    return flat


def _inner_model(field: FieldInfo) -> type[Model] | None:
    kind = field.annotation
    return kind if isinstance(kind, type) and issubclass(kind, Model) else None


def _respelt(model: type[Model], given: Mapping[str, Any]) -> dict[str, Any]:
    respelt = {}
    for typed, value in given.items():
        key = choose("key", typed, model.model_fields)
        if key in respelt:
            raise BadInput(f"{key} is given twice.")
        field = model.model_fields[key]
        if (inner := _inner_model(field)) and isinstance(value, dict):
            value = _respelt(inner, value)
        elif field.annotation is int:
            value = _whole(key, value)
        respelt[key] = value
    return respelt


def _whole(key: str, value: Any) -> Any:
    if isinstance(value, bool):
        raise BadInput(f"{key} {WHOLE}, not {str(value).lower()}.")
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", value):
        raise BadInput(f"{key}: '{value}' could be thousands or decimals. Write only digits.")
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", value):
        return float(value)
    return re.sub(r"(?<=\d),0+$", "", value)


def _complaint(error: ErrorDetails) -> str:
    key = ".".join(str(part) for part in error["loc"] if isinstance(part, str))
    context = error.get("ctx", {})
    if error["type"] in ("missing", "string_too_short"):
        return f"{key} is missing."
    if error["type"] == "value_error":
        return f"{key}: {context['error']}" if key else str(context["error"])
    demand = DEMANDS.get(error["type"], "is wrong: {message}").format(
        **context, message=error["msg"]
    )
    quoted = repr(error["input"])
    if len(quoted) > MOST_QUOTED:
        return f"{key} {demand}."
    return f"{key} {demand}, not {quoted}."
