"""Whatever is pasted or tapped, the answer is a result or a sentence."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.problems import InputError
from scorekeeper.web.table.pasted import number_in, read_pasted

from ..support.matches import pentarex
from .forms import Form

NAMES = {0: "Ada", 1: "Bo", 5: "Cy"}
PIECES = [
    "Ada",
    "Bo",
    "Cy (points)",
    "Total",
    "1",
    "2",
    "3",
    "40",
    "-",
    ",",
    ".",
    ";",
    '"',
    "\t",
    "\n",
    " ",
    "#",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        pasted = read_pasted(text, NAMES, [list(NAMES)], 1)
        assert pasted.rounds and all(row.keys() <= NAMES.keys() for row in pasted.rounds.values())


@given(
    st.lists(st.lists(st.integers(-3000, 3000), min_size=3, max_size=3), min_size=1, max_size=6),
    st.permutations(list(NAMES)),
    st.sampled_from("\t;, "),
)
def test_a_numbered_table_with_names_is_read_as_written(rows, order, delimiter):
    lines = [["Round", *(NAMES[side] for side in order)], *([n, *row] for n, row in enumerate(rows, 1))]
    text = "\n".join(delimiter.join(map(str, line)) for line in lines)
    read = read_pasted(text, NAMES, [list(NAMES)], 9).rounds
    assert {n: [number_in(row[side]) for side in order] for n, row in read.items()} == dict(
        enumerate(rows, 1)
    )


@pytest.mark.parametrize("seed", [0, 1, 2, *(pytest.param(n, marks=pytest.mark.sweep) for n in range(3, 40))])
def test_no_evening_of_coming_and_going_holds_a_round_back(lisa, seed):
    """Each form is sent as the screen offers it, now and then from a page that is a step behind."""
    sheet, random = lisa.load(pentarex()), Random(seed)
    earlier = lisa.get(f"{sheet}/players")
    for step in range(20):
        fresh = lisa.get(f"{sheet}/players")
        page, earlier = random.choice([fresh, fresh, earlier]), fresh
        ids = [part.partition('"')[0] for part in page.text.split('<form class="stack" id="')[1:]]
        if random.random() < 0.3:
            form = Form(lisa, f"{sheet}/scores")
            empty = [name for name in form.inputs if name.startswith("score-") and not form[name]]
            answer = form.send(dict.fromkeys(empty[: random.randint(1, 4)], step))
        else:
            answer = Form(lisa, page, random.choice(ids)).send(name=f"Guest {step}")
        assert answer.status_code in (303, 409, 422)
        assert [each for each in lisa.result(sheet)["problems"] if each["severity"] == "error"] == []
