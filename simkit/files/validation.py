"""Checking what a user typed against a model, with messages that say what to fix."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from simkit.engine.rule_set import M, Model
from simkit.errors import BadInput, resolve_name
from simkit.files.dotted_keys import nested_model

MUST_BE_WHOLE = "must be a whole number"
MUST_BE_NUMBER = "must be a number"
MUST_BE_BOOLEAN = "must be true or false"
# What to say for each type of error that pydantic reports.
REQUIREMENTS = {
    "greater_than_equal": "must be at least {ge:,g}",
    "less_than_equal": "must be at most {le:,.0f}",
    "int_parsing": MUST_BE_WHOLE,
    "int_parsing_size": "has too many digits",
    "int_type": MUST_BE_WHOLE,
    "int_from_float": MUST_BE_WHOLE,
    "float_parsing": MUST_BE_NUMBER,
    "float_type": MUST_BE_NUMBER,
    "finite_number": MUST_BE_NUMBER,
    "bool_parsing": MUST_BE_BOOLEAN,
    "bool_type": MUST_BE_BOOLEAN,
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
GERMAN_BOOLEANS = {"wahr": True, "ja": True, "falsch": False, "nein": False}
MOST_CHARACTERS_QUOTED = 40


class FieldError(NamedTuple):
    """One reason why a user's values do not fit a model.

    Attributes:
        key: The dotted key of the value. It is empty if the error is about several keys together.
        text: What is wrong, in sentences for the user.
    """

    key: str
    text: str


def validate(model: type[M], given: Mapping[str, Any]) -> M:
    """Build a model from what a user typed.

    Args:
        model: The model's class.
        given: The values. Case, spaces and punctuation in their keys do not matter.

    Returns:
        An instance of the model.

    Raises:
        BadInput: If anything is wrong. Its message has a line for each mistake.
    """
    instance, errors = validate_with_errors(model, given)
    if instance is None:
        raise BadInput("\n".join(text for _, text in errors))
    return instance


def validate_with_errors(
    model: type[M], given: Mapping[str, Any], context: str | None = None
) -> tuple[M | None, list[FieldError]]:
    """Build a model as `validate` does, but return the errors instead of raising them.

    Args:
        model: The model's class.
        given: The values. Case, spaces and punctuation in their keys do not matter.
        context: What the model's validators are told, such as that the sheet is in German.

    Returns:
        The instance and an empty list, or else None and all the errors.
    """
    errors: list[FieldError] = []
    try:
        instance = model.model_validate(_normalize_input(model, given, errors), context=context)
    except ValidationError as failure:
        reported_keys = {error.key for error in errors}
        for details in failure.errors():
            errors += [error for error in _field_errors(details) if error.key not in reported_keys]
        return None, errors
    return None if errors else instance, errors


def field_bounds(field: FieldInfo) -> tuple[float, float] | None:
    """Return the lowest and highest value of `field`, or None unless it has both limits."""
    limits = {}
    for constraint in field.metadata:
        for name in ("ge", "le"):
            if hasattr(constraint, name):
                limits[name] = getattr(constraint, name)
    return (limits["ge"], limits["le"]) if len(limits) == 2 else None


def describe_allowed(field: FieldInfo) -> str:
    """Say what values `field` takes, as in "1 to 4", or return "" if that cannot be short."""
    if bounds := field_bounds(field):
        return f"{bounds[0]} to {bounds[1]}"
    if get_origin(field.annotation) is Literal:
        return ", ".join(map(str, get_args(field.annotation)))
    return "true or false" if field.annotation is bool else ""


def _normalize_input(
    model: type[Model], given: Mapping[str, Any], errors: list[FieldError], prefix: str = ""
) -> dict[str, Any]:
    """Respell keys and values as pydantic expects them, adding to `errors` where that fails."""
    normalized = {}
    for typed_key, value in given.items():
        key = typed_key
        try:
            key = resolve_name("key", typed_key, model.model_fields)
            if key in normalized:
                raise BadInput(f"{key} is given twice.")
            field = model.model_fields[key]
            if (inner := nested_model(field)) and isinstance(value, dict):
                value = _normalize_input(inner, value, errors, f"{prefix}{key}.")
            elif field.annotation in (int, int | None):
                value = _normalize_whole_number(key, value)
            elif field.annotation in (bool, bool | None) and isinstance(value, str):
                value = GERMAN_BOOLEANS.get(value.lower(), value)
            normalized[key] = value
        except BadInput as error:
            errors.append(FieldError(prefix + key, str(error)))
    return normalized


def _normalize_whole_number(key: str, value: Any) -> Any:
    """Rewrite a whole number as spreadsheets save it, such as `3,0`, for pydantic to read."""
    if isinstance(value, bool):
        raise BadInput(f"{key} {MUST_BE_WHOLE}, not {str(value).lower()}.")
    if not isinstance(value, str):
        return value
    value = re.sub(r"\d", lambda digit: str(int(digit[0])), value)  # the digits of any script
    value = value.replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", value):
        raise BadInput(f"{key}: '{value}' could be thousands or decimals. Write only digits.")
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", value):
        return float(value)
    return re.sub(r"(?<=\d),0+$", "", value)


def _field_errors(error: ErrorDetails) -> list[FieldError]:
    key = ".".join(str(part) for part in error["loc"] if isinstance(part, str))
    if error["type"] != "value_error":
        return [FieldError(key, _describe_error(key, error))]
    lines = str(error["ctx"]["error"]).split("\n")
    return [FieldError(key, f"{key}: {line}" if key else line) for line in lines]


def _describe_error(key: str, error: ErrorDetails) -> str:
    if error["type"] in ("missing", "string_too_short"):
        return f"{key} is missing."
    requirement = REQUIREMENTS.get(error["type"], "is wrong: {message}").format(
        **error.get("ctx", {}), message=error["msg"]
    )
    if isinstance(error["input"], int) and abs(error["input"]) > 10**MOST_CHARACTERS_QUOTED:
        return f"{key} {requirement}."  # Python refuses to write out thousands of digits
    quoted = repr(error["input"])
    if len(quoted) > MOST_CHARACTERS_QUOTED:
        return f"{key} {requirement}."
    return f"{key} {requirement}, not {quoted}."
