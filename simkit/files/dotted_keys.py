"""Naming the values in nested tables by dotted keys, such as `bonus.p3.seat3`."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic.fields import FieldInfo

from simkit.engine.game import Model


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as one, with dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        flat |= (
            flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return flat


def put_nested(table: dict[str, Any], dotted_key: str, value: Any) -> None:
    *path, last = dotted_key.split(".")
    for part in path:
        table = table.setdefault(part, {})
    table[last] = value


def dotted_fields(model: type[Model], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Every single value of a model, under its dotted key."""
    for name, field in model.model_fields.items():
        if inner := nested_model(field):
            yield from dotted_fields(inner, f"{prefix}{name}.")
        else:
            yield prefix + name, field


def nested_model(field: FieldInfo) -> type[Model] | None:
    kind = field.annotation
    return kind if isinstance(kind, type) and issubclass(kind, Model) else None
