"""The API's operations: functions in this package that are marked with `@operation`.

An operation takes a `Visit`, then the names in its path, the body (a `Body`, or bytes) and the
query's parameters. Its docstring and its types describe it in OpenAPI.
"""

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import bagh.app
from bagh.app.schema import Body

_F = TypeVar("_F", bound=Callable[..., Any])


class Operation(NamedTuple):
    """A route of the API, and the function that answers it."""

    method: str
    path: str
    function: Callable[..., Any]
    status: int
    #: Whether it may search or take long. A server lets such work take turns.
    heavy: bool
    body: inspect.Parameter | None
    query: list[inspect.Parameter]

    @classmethod
    def of(
        cls, method: str, path: str, function: Callable[..., Any], status: int, heavy: bool = False
    ) -> "Operation":
        """Sort a function's parameters, after the first, by where a request holds them."""
        _, *parameters = inspect.signature(function).parameters.values()
        body = next(filter(_is_body, parameters), None)
        query = [each for each in parameters if each is not body and f"{{{each.name}}}" not in path]
        return cls(method, path, function, status, heavy, body, query)


_DECLARED: list[Operation] = []


def _is_body(parameter: inspect.Parameter) -> bool:
    kind = parameter.annotation
    return inspect.isclass(kind) and issubclass(kind, (bytes, Body))


def operation(method: str, path: str, status: int = 200, heavy: bool = False) -> Callable[[_F], _F]:
    """Make a function a route of the API."""

    def declare(function: _F) -> _F:
        _DECLARED.append(Operation.of(method, path, function, status, heavy))
        return function

    return declare


@functools.cache
def all_operations() -> list[Operation]:
    """Every operation, in the order of their paths."""
    for module in pkgutil.walk_packages(bagh.app.__path__, "bagh.app."):
        importlib.import_module(module.name)
    return sorted(_DECLARED, key=lambda each: (each.path, each.method))
