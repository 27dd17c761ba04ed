"""`make bench`, or `make bench ARGS="arrange pages"` for some parts. docs/performance.md gives the method."""

import os
import platform
import sys

from . import arrange, growth, load, pages

PARTS = {"arrange": arrange, "pages": pages, "load": load, "growth": growth}

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    print(f"\n== {name}", flush=True)
    PARTS[name].run()
