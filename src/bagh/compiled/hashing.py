"""Hash a key, for the tables of the compiled searches."""

import numpy as np

from bagh.compiled.jit import inlined

#: Odd, so that different keys give different products.
_MULTIPLIER = np.uint64(0x1E37_79B9_7F4A_7C15)


@inlined
def mixed(key: int) -> int:
    """The whole hash. The product is unsigned, since LLVM assumes that signed ones never wrap."""
    return int(np.int64(np.uint64(key) * _MULTIPLIER))


@inlined
def hashed(key: int, bits: int) -> int:
    """A number of some bits that depends on the whole key."""
    return mixed(key) >> (64 - bits) & (1 << bits) - 1
