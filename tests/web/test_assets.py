import re
import shutil
import subprocess
from base64 import b64encode
from hashlib import sha256

import pytest

from scorekeeper.folders import STATIC
from scorekeeper.web.joining import join_script, join_styles


def run(script):
    node = shutil.which("node") or pytest.skip("No Node.js")
    command = [node, "--input-type=module"]
    return subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout


def test_joined_modules_run_once_and_keep_their_own_names():
    files = {
        "a/main.js": 'import { next as step } from "../count.js";\nimport * as other from "./other.js";\n'
        "const count = 'mine';\nconsole.log(step(), other.first, `${count}  // kept`);",
        "a/other.js": 'import { next } from "../count.js";\nexport const first = next(); // one',
        "count.js": "let count = 0;\nexport function next() {\n  return ++count;\n}",
    }
    assert run(join_script("a/main.js", files.__getitem__)) == "2 1 mine  // kept\n"


@pytest.mark.parametrize("source", ["export default 1;", 'import one from "./b.js";', 'import "./a.js";'])
def test_what_cannot_be_joined_is_refused_by_name(source):
    with pytest.raises(ValueError, match=r"a\.js"):
        join_script("a.js", {"a.js": source}.__getitem__)


def test_every_script_can_be_joined():
    names = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js")]
    assert "guard.js" in names
    for name in names:
        assert 'from"./' not in join_script(name, lambda part: (STATIC / part).read_text(encoding="utf-8"))


def test_a_stylesheet_brings_its_parts_and_drawings():
    files = {
        "a/main.css": '@import "../part.css";\n/* why */ b { color: red; }',
        "part.css": "i { mask: url(art/x.svg); }",
        "art/x.svg": "<svg/>",
    }
    joined = join_styles("a/main.css", files.__getitem__)
    assert joined == 'i{mask:url("data:image/svg+xml,%3Csvg/%3E")}b{color:red}'


def test_modules_whose_names_differ_share_one_scope():
    files = {
        "main.js": 'import { twice } from "./twice.js";\nconsole.log(twice(2));',
        "twice.js": "export const twice = (n) => 2 * n;",
    }
    assert join_script("main.js", files.__getitem__) == "const twice=(n)=>2*n;console.log(twice(2));"


def test_only_a_phones_first_page_carries_its_files_and_the_policy_admits_just_those(app):
    client, browser = app.test_client(), {"Accept": "text/html,application/signed-exchange;v=b3;q=0.7"}
    first = client.get("/", headers=browser)
    carried = re.findall(r"<(?:script|style)>(.*?)</(?:script|style)>", first.text, re.DOTALL)
    digests = [b64encode(sha256(text.encode()).digest()).decode() for text in carried]
    assert len(carried) >= 2
    assert sorted(re.findall(r"'sha256-([^']+)'", first.headers["Content-Security-Policy"])) == sorted(
        digests
    )

    client.set_cookie("zone", "UTC")
    later = client.get("/", headers=browser)
    assert ("<style>" in later.text, "sha256" in later.headers["Content-Security-Policy"]) == (False, False)
    assert "app.css" in later.text
