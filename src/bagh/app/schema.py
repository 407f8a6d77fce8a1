"""Requests and answers are dataclasses. cattrs reads them from JSON, here and in a browser.

The server gives the same classes to Pydantic, only to write the OpenAPI description.
"""

import dataclasses
import json
import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any, dataclass_transform, get_args, get_origin

import cattrs
from cattrs.gen import make_dict_structure_fn

from bagh.errors import InputError

_Hook = Callable[[Any, Any], Any]
_JSON_NAMES = {
    str: "a string",
    int: "an integer",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
#: For each keyword that is enforced: whether a value meets it, and what to say if not.
_BOUNDS: dict[str, tuple[Callable[[Any, Any], object], str]] = {
    "enum": (lambda value, choices: value in choices, "must be one of {}"),
    "pattern": (lambda value, pattern: re.fullmatch(pattern, value), "must match {}"),
    "minimum": (lambda value, least: value >= least, "must be at least {}"),
    "maximum": (lambda value, most: value <= most, "must be at most {}"),
    "maxItems": (lambda value, most: len(value) <= most, "may have at most {} items"),
    "maxLength": (lambda value, most: len(value) <= most, "may have at most {} characters"),
}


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
    """JSON Schema keywords, for `Annotated`. Those in `_BOUNDS` are enforced."""

    def __init__(self, description: str = "", **keywords: Any) -> None:
        self.keywords = {"description": description, **keywords} if description else keywords

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> dict[str, Any]:
        return {**handler(core), **self.keywords}


Time = Annotated[float, Schema("A Unix time.", minimum=0, maximum=10**11)]


def _plain(value: Any) -> object:
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    return vars(value) if hasattr(value, "__dict__") else dataclasses.asdict(value)


def to_json(answer: object) -> bytes:
    """UTF-8. A refusal may quote half of a surrogate pair, which stays an escape."""
    text = json.dumps(answer, default=_plain, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "backslashreplace")


def invalid(place: str, reason: str) -> InputError:
    """The error for one part of a request, such as `body.moves.3`."""
    return InputError(f"{place[:100]}: {reason}", "invalid-request", place=place[:100])


def _only(json_type: type, hook: _Hook = lambda value, kind: kind(value)) -> _Hook:
    """Left alone, cattrs would turn 5 into a string, and a string into a list of letters."""

    def checked(value: Any, kind: Any) -> Any:
        if type(value) is not json_type and (type(value), json_type) != (int, float):
            raise ValueError(f"must be {_JSON_NAMES[json_type]}")
        if json_type is str:
            value.encode()  # Half of a surrogate pair could not be stored.
        return hook(value, kind)

    return checked


def _bounded(kind: Any, converter: cattrs.Converter) -> _Hook:
    inner, schema, *_ = get_args(kind)

    def checked(given: Any, _: Any) -> Any:
        value = converter.structure(given, inner)
        for keyword, bound in schema.keywords.items():
            if keyword in _BOUNDS and value is not None and not _BOUNDS[keyword][0](value, bound):
                raise ValueError(_BOUNDS[keyword][1].format(bound))
        return value

    return checked


def _object(kind: Any, converter: cattrs.Converter) -> _Hook:
    closed = issubclass(kind, Body)
    return _only(dict, make_dict_structure_fn(kind, converter, _cattrs_forbid_extra_keys=closed))


def _collection(kind: Any, converter: cattrs.Converter) -> _Hook:
    """It stops at the first bad item. cattrs would spend seconds on listing a hundred thousand."""
    item_kind = get_args(kind)[-1]

    def item(where: int | str, value: Any, inner: Any = item_kind) -> Any:
        try:
            return converter.structure(value, inner)
        except Exception as error:
            error.add_note(str(where))
            raise

    if get_origin(kind) is dict:
        return _only(dict, lambda given, _: {item(k, k, str): item(k, v) for k, v in given.items()})
    return _only(list, lambda given, _: [item(at, value) for at, value in enumerate(given)])


def _made_of(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


_json = cattrs.Converter()
for _scalar in (str, int, float, bool):
    _json.register_structure_hook(_scalar, _only(_scalar))
_json.register_structure_hook_factory(dataclasses.is_dataclass, _object)
_json.register_structure_hook_factory(_made_of(Annotated), _bounded)
_json.register_structure_hook_factory(_made_of(list, Sequence, dict), _collection)


def read(kind: Any, value: Any, place: str) -> Any:
    """A value from JSON as the type `kind`. The error names the place of the first fault."""
    try:
        return _json.structure(value, kind)
    except (cattrs.errors.CattrsError, ValueError) as error:
        faults: list[Exception] = [error]
    while isinstance(fault := faults[-1], cattrs.BaseValidationError):
        faults.append(fault.exceptions[0])
    notes = [note for each in faults for note in reversed(getattr(each, "__notes__", ()))]
    place = ".".join([place, *(getattr(note, "name", note) for note in notes)])
    if isinstance(fault, cattrs.ForbiddenExtraKeysError):
        raise invalid(f"{place}.{min(fault.extra_fields)}", "there is no such field")
    raise invalid(place, "is required" if isinstance(fault, KeyError) else str(fault)[:200])
