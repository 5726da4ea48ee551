"""Naming the values in nested tables by dotted keys, such as `bonus.p3.seat3`."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic.fields import FieldInfo

from simkit.engine.rule_set import Model


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Return the values of a nested `table` by their dotted keys, each begun with `prefix`.

    >>> flatten({"boards": 3, "bonus": {"seat3": 2}})
    {'boards': 3, 'bonus.seat3': 2}
    """
    flat: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def put_nested(table: dict[str, Any], dotted_key: str, value: Any) -> None:
    """Set `value` at `dotted_key` in a nested `table`, adding any inner table that is missing.

    >>> table = {}
    >>> put_nested(table, "bonus.seat3", 2)
    >>> table
    {'bonus': {'seat3': 2}}
    """
    *path, last = dotted_key.split(".")
    for part in path:
        table = table.setdefault(part, {})
    table[last] = value


def dotted_fields(model: type[Model], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """List the fields of a model, going into the models that are nested in it.

    Args:
        model: The model's class.
        prefix: Text to put before every key.

    Yields:
        The dotted key and the definition of each field that is not itself a model.
    """
    for name, field in model.model_fields.items():
        if inner := nested_model(field):
            yield from dotted_fields(inner, f"{prefix}{name}.")
        else:
            yield prefix + name, field


def nested_model(field: FieldInfo) -> type[Model] | None:
    """Return the class of the model that `field` holds, or None if it holds anything else."""
    kind = field.annotation
    return kind if isinstance(kind, type) and issubclass(kind, Model) else None
