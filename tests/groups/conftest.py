import re
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urljoin

import pytest

from scorekeeper.rules.decisions import SCORE, PlainScore
from scorekeeper.store import edits
from scorekeeper.store.editor import Editor
from scorekeeper.store.matches import Author

from ..web.conftest import app, lisa, olle, words  # noqa: F401


class Forms(HTMLParser):
    """A page's buttons, each with what its form would send."""

    def __init__(self, html):
        super().__init__()
        self.buttons, self.form, self.by_id, self.button = [], None, {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form = self.by_id[attrs.get("id")] = attrs | {"fields": {}}
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.form["fields"][self.select] = [attrs["value"]]
        elif tag == "input" and (attrs["type"] not in ("checkbox", "radio") or "checked" in attrs):
            self.form["fields"].setdefault(attrs["name"], []).append(attrs.get("value", ""))
        elif tag == "button":
            self.button = attrs | {"text": "", "owner": self.form}
            self.buttons.append(self.button)

    def handle_data(self, data):
        if self.button:
            self.button["text"] += data

    def handle_endtag(self, tag):
        self.button = None


class Page:
    """A page as it was loaded, which can be used long after, and twice."""

    def __init__(self, visitor, path=None, response=None):
        self.visitor = visitor
        self.response = response or visitor.get(path, follow_redirects=True)
        self.path, self.status = self.response.request.path, self.response.status_code
        self.html, self.text = self.response.text, words(self.response)

    def press(self, label, nth=0, **typed):
        forms = Forms(self.html)
        button = [each for each in forms.buttons if label in each["text"]][nth]
        form = forms.by_id[button["form"]] if "form" in button else button["owner"]
        fields = form["fields"] | ({button["name"]: button["value"]} if "name" in button else {}) | typed
        url = urljoin(self.response.request.full_path, button.get("formaction") or form.get("action", ""))
        if form.get("method") == "post":
            response = self.visitor.client.post(url, data=fields, follow_redirects=True)
        else:
            response = self.visitor.get(url.partition("?")[0], query_string=fields, follow_redirects=True)
        return Page(self.visitor, response=response)

    def link(self, label):
        links = re.findall(r'<a [^>]*?href="([^"]+)"[^>]*>(.*?)</a>', self.html, re.DOTALL)
        return next(unescape(url) for url, text in links if label in text)

    def follow(self, label):
        return Page(self.visitor, self.link(label))

    @property
    def ids(self):
        """Of the people who can be ticked, by name, in the page's order."""
        found = re.findall(r'name="member" value="(\d+)"[^>]*>\s*<span><bdi>(.*?)</bdi>', self.html)
        return {unescape(name): id_ for id_, name in found}

    @property
    def rows(self):
        """Each table row's cells."""
        rows = re.findall(r"<tr.*?</tr>", self.html, re.DOTALL)
        cells = (re.findall(r"<t[hd].*?</t[hd]>", row, re.DOTALL) for row in rows if "<td" in row)
        return [tuple(unescape(re.sub("<.*?>", "", cell)).strip() for cell in row) for row in cells]


def finish(matches, sheet, totals):
    """One round of plain scores, and the match is ended. `totals` is by the name of a side's first player."""
    row = matches.by_token(sheet.rpartition("/")[2])
    editor, state = Editor(matches, row.id, Author()), matches.state(row)
    for side in state.setup.sides:
        points = next(totals[person.name] for person in side.players if person.name in totals)
        editor.save_entry(1, SCORE.slot(side.id), PlainScore(points), number=1, seen=row.version)
    editor.apply(edits.end_match, seen=matches.by_id(row.id).version)


class Club:
    """A group, used through its pages."""

    def __init__(self, visitor, name="Thursday club"):
        self.visitor = visitor
        self.services = visitor.client.application.extensions["scorekeeper"]
        self.path = Page(visitor, "/groups/new").press("Make the group", name=name).path

    def page(self, path=""):
        return Page(self.visitor, self.path + path)

    def propose(self, names, game="Pentarex"):
        return self.page().press(f"Play {game}", names=names, member=[])

    def start(self, names, game="Pentarex"):
        return self.propose(names, game).press("Start").path

    def play(self, game="Pentarex", **totals):
        sheet = self.start(",".join(totals), game)
        self.finish(sheet, **totals)
        return sheet

    def finish(self, sheet, **totals):
        finish(self.services.matches, sheet, totals)

    def move_in(self, *sheets, **choices):
        query = "&".join(f"match={sheet[3:]}" for sheet in sheets)
        return self.page(f"/players?{query}").press("Move into the group", **choices)

    def person(self, name):
        return self.page("/people").follow(f">{name}<")

    def ranking(self, query=""):
        return self.page(f"/standings?{query}").rows

    @property
    def wall(self):
        return re.search(r"/wall/\w+", self.page("/share").html)[0]


@pytest.fixture
def club(lisa):  # noqa: F811
    return Club(lisa)
