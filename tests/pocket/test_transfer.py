import json
import random
import sqlite3
from contextlib import closing
from datetime import date
from io import BytesIO

import pytest

from scorekeeper.hosting.data import DATABASE
from scorekeeper.rules.names import looks
from scorekeeper.store import copying, groups, moving, transfer
from scorekeeper.web import create_app

from ..released import release
from ..support.matches import example
from ..web.conftest import Visitor, words


@pytest.fixture
def here(tmp_path):
    return Visitor(create_app(tmp_path / "here"))


@pytest.fixture
def there(tmp_path):
    return Visitor(create_app(tmp_path / "there"))


@pytest.fixture
def file(there):
    there.sheets = [there.load(example(game)) for game in ("pentarex", "pendorcho")]
    return saved(there)


@pytest.fixture(scope="module")
def refusing(tmp_path_factory):
    """An app that stays empty, and a file that it would take."""
    here, there = (Visitor(create_app(tmp_path_factory.mktemp("app"))) for _ in range(2))
    there.load(example("pentarex"))
    return here, saved(there)


def saved(visitor):
    return visitor.get("/all-matches.db").data


def send(visitor, content, path="/all-matches"):
    """The words of the page that follows."""
    response = visitor.post(path, file=(BytesIO(content), "matches.db"))
    assert response.status_code < 500
    return words(visitor.get(response.location) if response.location else response)


def services_of(visitor):
    return visitor.client.application.extensions["scorekeeper"]


def connection_of(visitor):
    return services_of(visitor).database.db.conn


def browser_of(visitor):
    with visitor.client.session_transaction() as session:
        return session["browser"]


def put_in_group(visitor, name, sheet):
    """The group is made on first use, and the visitor has its link."""
    database, matches = services_of(visitor).database, services_of(visitor).matches
    group, rows = groups.create(database, name, name), [matches.by_token(token(sheet).decode())]
    groups.visit(database, group.id, group.token, browser_of(visitor))
    new_people = dict.fromkeys(map(looks, matches.state(rows[0]).sheet.setup.lineup.names.values()))
    moving.move_in(matches, group.id, rows, new_people, date.today(), seen=moving.revision(matches, rows))
    return group


def members_by_match(visitor, name):
    sql = """SELECT matches.token, evening, table_number, person, members.name FROM players
        JOIN matches ON matches.id = match_id JOIN members ON members.id = member_id
        JOIN groups ON groups.id = members.group_id AND groups.id = matches.group_id WHERE groups.name = ?"""
    return sorted(connection_of(visitor).execute(sql, (name,)))


def edited(content, script):
    with closing(sqlite3.connect(":memory:")) as connection:
        if content:
            connection.deserialize(content)
        connection.executescript(script)
        return connection.serialize()


def token(sheet):
    return sheet.removeprefix("/m/").encode()


def test_matches_arrive_whole_beside_those_that_are_here(here, there, file):
    own = here.load(example("pentarex", 1))
    before = here.totals(own)
    assert "2 matches imported." in send(here, file)
    for sheet in there.sheets:
        assert here.get(f"{sheet}/match.json").json == there.get(f"{sheet}/match.json").json
        assert words(here.get(f"{sheet}/history")) == words(there.get(f"{sheet}/history"))
        assert sheet in here.get("/matches").text
    assert here.totals(own) == before


def test_a_match_that_is_here_is_skipped_and_said_so(here, there, file):
    send(here, file)
    with connection_of(there) as connection:  # A change that deletes it, as the app would record one.
        connection.execute("INSERT INTO changes VALUES (1, 2, 1e9, 'delete', '', 1, NULL, NULL)")
        connection.execute("UPDATE matches SET deleted = 1, version = 2 WHERE id = 1")
    there.load(example("pentarex", 2))
    said = send(here, saved(there))
    assert "1 match imported. 2 were already here and are unchanged." in said
    assert "more changes for 1 of them" in said
    assert here.get(there.sheets[0]).status_code == 200


def test_a_visitor_saves_only_the_matches_that_they_have_opened(there, file):
    app = there.client.application
    visitor, host = Visitor(app), Visitor(app)
    watch_token = connection_of(there).execute("SELECT watch_token FROM matches WHERE id = 1").fetchone()[0]
    assert visitor.get(f"/w/{watch_token}").status_code == 200
    visitor.get(there.sheets[1])
    content = saved(visitor)
    assert [token(sheet) in content for sheet in there.sheets] == [False, True]
    assert b"Lisa" not in content
    for (browser,) in connection_of(there).execute("SELECT browser FROM phones"):
        assert browser.encode() not in content
    host.get(f"/host/{app.config['HOST_KEY']}")
    assert all(token(sheet) in saved(host) for sheet in there.sheets)


def test_an_old_file_does_not_open_a_match_whose_link_was_replaced(there, file):
    with connection_of(there) as connection:
        connection.execute("UPDATE matches SET token = lower(hex(randomblob(16)))")
    visitor = Visitor(there.client.application)
    said = send(visitor, file)
    assert "0 matches imported. 2 were already here" in said
    assert "/m/" not in visitor.get("/matches").text


def test_a_file_of_the_first_release_is_upgraded_on_the_way(here):
    here.load(example("pendorcho"))  # so that every id moves
    old = (release.FOLDER / "data" / DATABASE).read_bytes()
    assert f"{len(release.MATCHES)} matches imported." in send(here, old)
    for name, match in release.MATCHES.items():
        if name == "deleted":
            assert here.get(match["sheet"]).status_code == 410
        else:
            totals = json.loads(release.exported(name, "score.json").read_text(encoding="utf-8"))["totals"]
            assert here.result(match["sheet"])["totals"] == totals


def test_a_rematch_follows_its_match_or_is_forgotten(here, file):
    here.load(example("pentarex"))
    send(here, edited(file, "UPDATE matches SET rematch_id = 2 WHERE id = 1"))
    pairs = "SELECT id, rematch_id FROM matches ORDER BY id"
    assert connection_of(here).execute(pairs).fetchall() == [(1, None), (2, 3), (3, None)]
    visitor = Visitor(here.client.application)
    visitor.get("/m/" + connection_of(here).execute("SELECT token FROM matches WHERE id = 2").fetchone()[0])
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(saved(visitor))
        assert connection.execute(pairs).fetchall() == [(1, None)]


def test_a_group_travels_with_its_people_and_is_never_merged(here, there, file):
    put_in_group(here, "Club", here.load(example("pendorcho")))  # so that every id moves
    club = members_by_match(here, "Club")
    family = put_in_group(there, "Family", there.sheets[0])
    assert "2 matches imported. 1 group imported." in send(here, saved(there))
    arrived = members_by_match(here, "Family")
    assert arrived == members_by_match(there, "Family")
    assert [name for *_, name in arrived] == ["Lisa", "Olle", "Lena", "Juan"]
    assert members_by_match(here, "Club") == club
    assert groups.visited(services_of(here).database, browser_of(here))[1].token == family.token

    put_in_group(there, "Family", there.load(example("pendorcho", 1)))
    assert "1 match imported. 1 belongs to a group that was already here" in send(here, saved(there))
    assert members_by_match(here, "Family") == arrived


def test_a_link_to_a_match_saves_nothing_of_its_group_but_the_reverse_does(there, file):
    put_in_group(there, "Family", there.sheets[0])
    family = put_in_group(there, "Family", there.sheets[1])
    visitor = Visitor(there.client.application)
    visitor.get(there.sheets[1])
    secrets = [family.token.encode(), family.wall_token.encode(), b"Family", b"Lisa", token(there.sheets[0])]
    assert not any(secret in saved(visitor) for secret in secrets)
    groups.visit(services_of(there).database, family.id, family.token, browser_of(visitor))
    assert all(secret in saved(visitor) for secret in secrets)


def test_only_visits_and_derived_results_stay_behind(here):
    def travels(table):
        owned = any(column.ids_of and column.required for column in table.columns)
        return not table.is_visits and (table.has_link or owned)

    left = {table.name for table in copying.tables(connection_of(here)) if not travels(table)}
    assert left == {"phones", "visits", "results"}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: b"", "The file is empty."),
        (lambda file: b"PK\3\4 a zip file", "not a file of matches"),
        (lambda file: json.dumps(example("pentarex")).encode(), "the file of one match"),
        (lambda file: file[:-5000], "damaged or was cut short"),
        (lambda file: file[:60], "damaged or was cut short"),
        (lambda file: file + bytes(transfer.MOST_BYTES), "over 32 MB"),
        (lambda file: edited(b"", "CREATE TABLE songs (title)"), "not a file of matches"),
        ("CREATE TRIGGER t AFTER UPDATE ON entries BEGIN SELECT 1; END", "not a file of matches"),
        (
            "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('scorekeeper', '999')",
            "a newer Scorekeeper",
        ),
        ("UPDATE matches SET token = id", "damaged"),
        ("UPDATE changes SET at = 'yesterday'", "damaged"),
        ("UPDATE changes SET who = CAST(x'ff' AS TEXT)", "damaged"),
        ("DELETE FROM changes", "damaged"),
        ("ALTER TABLE changes DROP COLUMN who", "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(refusing, spoil, message):
    here, file = refusing
    assert message in send(here, edited(file, spoil) if isinstance(spoil, str) else spoil(file))
    assert connection_of(here).execute("SELECT count(*) FROM matches").fetchone() == (0,)


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE entries SET body = '[' WHERE match_id = 1 AND round_id = 2",
        "UPDATE entries SET round_id = 999999999 WHERE match_id = 1 AND round_id = 2",
        "UPDATE matches SET game = 'chess' WHERE id = 1",
        "UPDATE matches SET version = 0 WHERE id = 1",
    ],
)
def test_one_damaged_match_does_not_keep_the_others_out(here, there, file, script):
    assert "1 match imported. 1 is damaged and was left out." in send(here, edited(file, script))
    assert [here.get(sheet).status_code for sheet in there.sheets] == [404, 200]


def test_no_changed_byte_breaks_a_page(here, file):
    rng, used = random.Random(12), [place for place, byte in enumerate(file) if byte]
    for _ in range(40):
        spoiled = bytearray(file)
        spoiled[rng.choice(used)] = rng.randrange(256)
        assert "Not saved" not in send(here, bytes(spoiled))
    assert here.get("/matches").status_code == 200


def test_the_ordinary_import_page_takes_the_file_too(here, file):
    large = edited(file, "CREATE TABLE padding AS SELECT zeroblob(2000000)")
    assert "2 matches imported." in send(here, large, "/import")


def test_a_post_from_another_site_is_refused(here, file):
    assert here.client.post("/all-matches", data={"file": (BytesIO(file), "a.db")}).status_code == 400
