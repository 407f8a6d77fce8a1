"""All that the browser app does, with plain values in and out.

This package also runs in a browser, on Pyodide, so it imports no web framework, Pydantic, NumPy
or Numba.
"""
