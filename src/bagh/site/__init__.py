"""The static site: the app in a browser, with no server. docs/phone.md describes it.

`packs` and `worker` run in the browser, on Pyodide. The other modules write the site.
"""
