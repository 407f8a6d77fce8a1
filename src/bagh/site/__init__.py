"""The app as a static site, which runs in a browser with no server. docs/site.md describes it.

`worker`, `packs`, `late_files` and `early_game` run in the browser, on Pyodide. The other modules
write the site.
"""
