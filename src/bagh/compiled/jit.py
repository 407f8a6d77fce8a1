"""The one way to compile a function with Numba: serial, without the GIL, and safely cached.

Numba's own cache fails where no folder is writable, and misses changes to the files that a
function's file imports. So each module gets a cache folder named after the digest of its source
and of all the bagh source that it imports, and no cache where that folder cannot be made.
"""

import functools
import hashlib
import os
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

from bagh.paths import cache_folder

_F = TypeVar("_F", bound=Callable[..., Any])
_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (bagh\.[\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_CONFIG_LOCK = threading.Lock()


@functools.cache
def _source(module: str) -> str:
    path = _SOURCE_ROOT.joinpath(*module.split("."))
    for file in (path.with_suffix(".py"), path / "__init__.py"):
        if file.is_file():
            return file.read_text(encoding="utf-8")
    return ""


@functools.cache
def _cache_name(module: str) -> str:
    found = [module]
    for name in found:
        for package, members in _IMPORT.findall(_source(name)):
            names = [package, *(f"{package}.{m}" for m in re.findall(r"\b[a-z_]+\b", members))]
            found += [n for n in dict.fromkeys(names) if n not in found and _source(n)]
    digest = hashlib.sha256("".join(map(_source, found)).encode()).hexdigest()
    return f"{module}-{digest[:12]}"


def _compile(function: _F, **options: Any) -> _F:
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if numba.config.DISABLE_JIT:
        return function
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder() / "numba")
    folder = root / _cache_name(function.__module__)
    with _CONFIG_LOCK:
        users_folder = numba.config.CACHE_DIR
        try:
            folder.mkdir(parents=True, exist_ok=True)
            numba.config.CACHE_DIR = str(folder)
            compiled.enable_caching()
        except (OSError, RuntimeError):
            pass  # Nowhere to write: compile on each start instead.
        finally:
            numba.config.CACHE_DIR = users_folder
    return cast(_F, compiled)


def kernel(function: _F) -> _F:
    """Compile a function on its first call. Keep its integers in int64."""
    return _compile(function, no_cfunc_wrapper=True)


def inlined(function: _F) -> _F:
    """Compile a small helper that LLVM is to paste into the kernels that call it."""
    return _compile(function, no_cfunc_wrapper=True, forceinline=True)


def primitive(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation for kernels directly in LLVM's portable instructions."""
    return cast(Callable[..., Any], intrinsic(definition))


@primitive
def popcount(_typing: Any, _bits: Any) -> Any:
    """The number of set bits. For kernels only."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return numba.int64(numba.int64), generate


@primitive
def lowest_bit(_typing: Any, _bits: Any) -> Any:
    """The index of the lowest set bit, or 64. For kernels only."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


@primitive
def prefetch(_typing: Any, memory: Any, _index: Any) -> Any:
    """Start to bring item `index` of an array or a pointer into the cache. Any index is safe."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        start, i32, address = args[0], ir.IntType(32), ir.IntType(8).as_pointer()
        if isinstance(memory, numba.types.Array):
            start = context.make_array(memory)(context, builder, start).data
        kind = ir.FunctionType(ir.VoidType(), [address, i32, i32, i32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address], kind)
        item = builder.bitcast(builder.gep(start, [args[1]]), address)
        builder.call(function, [item, i32(0), i32(3), i32(1)])  # To read, soon, as data.

    return numba.void(memory, numba.int64), generate
