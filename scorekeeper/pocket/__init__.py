"""The pocket edition: the same app, run by Pyodide in a phone's browser. docs/pocket.md shows the parts."""
