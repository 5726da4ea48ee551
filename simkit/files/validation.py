"""Checking what a user typed against a model, with messages that say what to mend."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from simkit.engine.game import M, Model
from simkit.errors import BadInput, resolve_name
from simkit.files.dotted_keys import nested_model

WHOLE = "must be a whole number"
NUMBER = "must be a number"
YES_OR_NO = "must be true or false"
DEMANDS = {
    "greater_than_equal": "must be at least {ge:,g}",
    "less_than_equal": "must be at most {le:,.0f}",
    "int_parsing": WHOLE,
    "int_parsing_size": "has too many digits",
    "int_type": WHOLE,
    "int_from_float": WHOLE,
    "float_parsing": NUMBER,
    "float_type": NUMBER,
    "finite_number": NUMBER,
    "bool_parsing": YES_OR_NO,
    "bool_type": YES_OR_NO,
    "string_type": "must be text in quotes",
    "path_type": "must be a file's name in quotes",
    "string_too_long": "must be at most {max_length} characters long",
    "list_type": "must be a list",
    "too_short": "must have at least {min_length} entry",
    "too_long": "must have at most {max_length} entries",
    "dict_type": "must be a table of keys and values",
    "model_type": "must be a table of keys and values",
    "literal_error": "must be {expected}",
}
GERMAN_TRUTHS = {"wahr": True, "ja": True, "falsch": False, "nein": False}
MOST_QUOTED = 40


class FieldError(NamedTuple):
    key: str  # empty if it is about several keys together
    text: str


def validate(model: type[M], given: Mapping[str, Any]) -> M:
    """The model, from keys in any spelling. Each mistake gets a line of the error."""
    made, complaints = validate_with_errors(model, given)
    if made is None:
        raise BadInput("\n".join(text for _, text in complaints))
    return made


def validate_with_errors(
    model: type[M], given: Mapping[str, Any], context: str | None = None
) -> tuple[M | None, list[FieldError]]:
    """The model, or else all that is wrong."""
    complaints: list[FieldError] = []
    try:
        made = model.model_validate(_respelt(model, given, complaints), context=context)
    except ValidationError as error:
        blamed = {key for key, _ in complaints}
        found = (complaint for each in error.errors() for complaint in _complaints(each))
        return None, complaints + [each for each in found if each.key not in blamed]
    return None if complaints else made, complaints


def field_bounds(field: FieldInfo) -> tuple[float, float] | None:
    ends = {
        end: getattr(it, end) for it in field.metadata for end in ("ge", "le") if hasattr(it, end)
    }
    return (ends["ge"], ends["le"]) if len(ends) == 2 else None


def describe_allowed(field: FieldInfo) -> str:
    """What a field takes, in words. Empty if there is nothing short to say."""
    if ends := field_bounds(field):
        return f"{ends[0]} to {ends[1]}"
    if get_origin(field.annotation) is Literal:
        return ", ".join(map(str, get_args(field.annotation)))
    return "true or false" if field.annotation is bool else ""


def _respelt(
    model: type[Model], given: Mapping[str, Any], complaints: list[FieldError], prefix: str = ""
) -> dict[str, Any]:
    respelt = {}
    for typed, value in given.items():
        key = typed
        try:
            key = resolve_name("key", typed, model.model_fields)
            if key in respelt:
                raise BadInput(f"{key} is given twice.")
            field = model.model_fields[key]
            if (inner := nested_model(field)) and isinstance(value, dict):
                value = _respelt(inner, value, complaints, f"{prefix}{key}.")
            elif field.annotation is int:
                value = _whole(key, value)
            elif field.annotation is bool and isinstance(value, str):
                value = GERMAN_TRUTHS.get(value.lower(), value)
            respelt[key] = value
        except BadInput as error:
            complaints.append(FieldError(prefix + key, str(error)))
    return respelt


def _whole(key: str, value: Any) -> Any:
    if isinstance(value, bool):
        raise BadInput(f"{key} {WHOLE}, not {str(value).lower()}.")
    if not isinstance(value, str):
        return value
    value = re.sub(r"\d", lambda digit: str(int(digit[0])), value)  # the digits of any script
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", value):
        raise BadInput(f"{key}: '{value}' could be thousands or decimals. Write only digits.")
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", value):
        return float(value)
    return re.sub(r"(?<=\d),0+$", "", value)


def _complaints(error: ErrorDetails) -> list[FieldError]:
    key = ".".join(str(part) for part in error["loc"] if isinstance(part, str))
    if error["type"] != "value_error":
        return [FieldError(key, _unmet(key, error))]
    lines = str(error["ctx"]["error"]).split("\n")
    return [FieldError(key, f"{key}: {line}" if key else line) for line in lines]


def _unmet(key: str, error: ErrorDetails) -> str:
    if error["type"] in ("missing", "string_too_short"):
        return f"{key} is missing."
    demand = DEMANDS.get(error["type"], "is wrong: {message}").format(
        **error.get("ctx", {}), message=error["msg"]
    )
    if isinstance(error["input"], int) and abs(error["input"]) > 10**MOST_QUOTED:
        return f"{key} {demand}."  # Python refuses to write out thousands of digits
    quoted = repr(error["input"])
    if len(quoted) > MOST_QUOTED:
        return f"{key} {demand}."
    return f"{key} {demand}, not {quoted}."
