// Runs pytest inside Pyodide, on the app and the standard library as they are packed for the phone.
// Arguments: a folder with those two files, the tests, the installed libraries (for pytest), and pytest's own.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

import { unpack } from "../../scorekeeper/pocket/worker/unpack.js";

const [packed, tests, libraries, ...options] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL: `${packed}/python_stdlib.zip` });
unpack(pyodide, new Uint8Array(readFileSync(`${packed}/app.pack`)));
pyodide.mountNodeFS("/checkout/tests", tests);
pyodide.mountNodeFS("/libraries", libraries);
pyodide.globals.set("options", pyodide.toPy(options));
process.exitCode = pyodide.runPython(`
import os, sys
os.chdir("/checkout")
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
sys.path.append("/libraries")
import pytest, scorekeeper
print(sys.platform, scorekeeper.__file__)
int(pytest.main(["-q", "--noconftest", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler", "-p", "no:debugging", *options]))
`);
