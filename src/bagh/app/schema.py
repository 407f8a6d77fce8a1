"""Requests and answers are dataclasses. This reads them from JSON, checked, and writes them.

A browser has no Pydantic, so the checking is done here, for the server too. The server gives the
same classes to Pydantic only to write the OpenAPI description.
"""

import dataclasses
import functools
import json
import re
from collections.abc import Sequence
from datetime import datetime
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, dataclass_transform, get_args, get_origin

from bagh.errors import InputError

_NAMES = {str: "string", int: "integer", bool: "boolean", float: "number", list: "list"}
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass_transform(kw_only_default=True, field_specifiers=(dataclasses.field,))
class View:
    """An answer, or a part of one. Each subclass is a dataclass."""

    __pydantic_config__ = {"extra": "ignore"}  # noqa: RUF012

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(kw_only=True)(cls)


class Body(View):
    """A request's body, in which an unknown field is an error."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012


class Schema:
    """JSON Schema keywords, for `Annotated`. `enum`, `pattern` and the bounds are enforced."""

    def __init__(self, description: str = "", **keywords: Any) -> None:
        self.keywords = {"description": description, **keywords} if description else keywords

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> dict[str, Any]:
        return {**handler(core), **self.keywords}


Time = Annotated[float, Schema("A Unix time.", minimum=0, maximum=10**11)]


def _plain(value: object) -> object:
    return value.isoformat().replace("+00:00", "Z") if isinstance(value, datetime) else vars(value)


def to_json(answer: object) -> bytes:
    """UTF-8. A refusal may quote half of a surrogate pair, which stays an escape."""
    text = json.dumps(answer, default=_plain, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "backslashreplace")


def invalid(place: str, reason: str) -> InputError:
    """The error for one part of a request, such as `body.moves.3`."""
    return InputError(f"{place[:100]}: {reason}", "invalid-request", place=place[:100])


def read(kind: Any, value: Any, place: str) -> Any:
    """A value from JSON or from a query, as the type `kind`."""
    origin, parts = _split(kind)
    if origin is Annotated:
        return _read_bounded(parts[0], value, place, parts[1].keywords)
    if origin in (Union, UnionType):
        (only,) = set(parts) - {NoneType}
        return None if value is None else read(only, value, place)
    if origin is Literal or issubclass(origin, Enum):
        return _choice(parts or [*kind], value, place)
    if issubclass(origin, View):
        return _read_object(kind, value, place)
    if origin is int and place.startswith("query."):
        if not re.fullmatch(r"\s*[+-]?[0-9](_?[0-9]){0,4000}(\.0+)?\s*", value):
            reason = "Input should be a valid integer, unable to parse string as an integer"
            raise invalid(place, reason)
        return int(value.partition(".")[0])
    if origin is bool and place.startswith("query."):
        return _choice(("true", "false"), value, place) == "true"
    if type(value) is not origin and (type(value), origin) != (int, float):
        raise invalid(place, f"Input should be a valid {_NAMES.get(origin, 'dictionary')}")
    if origin is list:
        return [read(parts[0], item, f"{place}.{at}") for at, item in enumerate(value)]
    if origin is dict:
        return {
            read(str, key, f"{place}.{key}.[key]"): read(parts[1], item, f"{place}.{key}")
            for key, item in value.items()
        }
    if origin is str and _SURROGATE.search(value):
        reason = "Input should be a valid string, unable to parse raw data as a unicode string"
        raise invalid(place, reason)
    return value


@functools.cache
def _split(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    origin = get_origin(kind) or kind
    return list if origin is Sequence else origin, get_args(kind)


def _choice(choices: Sequence[Any], value: Any, place: str) -> Any:
    if value not in choices:
        *others, last = (f"'{choice}'" for choice in choices)
        raise invalid(place, f"Input should be {', '.join(others)}{' or ' * bool(others)}{last}")
    return choices[choices.index(value)]


def _read_bounded(kind: Any, value: Any, place: str, bounds: dict[str, Any]) -> Any:
    most = bounds.get("maxItems")
    if most and isinstance(value, list) and len(value) > most:
        reason = f"List should have at most {most} items after validation, not {len(value)}"
        raise invalid(place, reason)
    value = _choice(bounds["enum"], value, place) if "enum" in bounds else read(kind, value, place)
    if "pattern" in bounds and not re.fullmatch(bounds["pattern"], value):
        raise invalid(place, f"String should match pattern '{bounds['pattern']}'")
    if value is not None and "minimum" in bounds and not value >= bounds["minimum"]:
        raise invalid(place, f"Input should be greater than or equal to {bounds['minimum']}")
    if value is not None and "maximum" in bounds and not value <= bounds["maximum"]:
        raise invalid(place, f"Input should be less than or equal to {bounds['maximum']}")
    return value


def _read_object(kind: Any, given: Any, place: str) -> Any:
    if not isinstance(given, dict):
        raise invalid(place, "Input should be a valid dictionary or object to extract fields from")
    values, names = {}, [read(str, name, place) for name in given]
    for field in dataclasses.fields(kind):
        if field.name in given:
            values[field.name] = read(field.type, given[field.name], f"{place}.{field.name}")
        elif field.default is field.default_factory is dataclasses.MISSING:
            raise invalid(f"{place}.{field.name}", "Field required")
    for name in names:
        if name not in values and issubclass(kind, Body):
            raise invalid(f"{place}.{name}", "Extra inputs are not permitted")
    return kind(**values)
