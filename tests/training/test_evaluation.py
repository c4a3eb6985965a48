import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from html.parser import HTMLParser

import pytest
from typer.testing import CliRunner

from bot.store.schema import read_migrations
from model.bundle import DEFAULT_BUNDLE, MANIFEST, read_manifest
from model.copy_index import CopyIndex
from model.proportion import Proportion
from model.registry import Registry
from training.cli import app
from training.database import DATABASE
from training.evaluation.measures import is_on_theme, measure
from training.evaluation.page import render_page
from training.evaluation.ratings import Rated, read_ratings
from training.evaluation.report import Evaluation, Report, System
from training.evaluation.sheets import KEY, SHEET
from training.evaluation.systems import Sample
from training.losses import Losses

WRITTEN = "Quien lo bebe cambia de bando con el viento."
MARKUP = """<script>alert("$x$")</script><img src=x onerror='y'> {{ 7 * 7 }} &amp;"""
DAY = 86_400


def sample(name="", text="", themes=()):
    return Sample(system="ours", kind="bebida", name=name, text=text, themes=themes)


def test_measures():
    samples = [
        sample("A", f"Vino dulce de una bodega pequeña y muy fría. {WRITTEN}"),
        sample("A", f"Vino dulce. {WRITTEN}"),
        sample("B", "Ron seco. Quien lo prueba ladra."),
        sample("C", "Sidra agria. Nadie repite."),
        sample(themes=("lobo",)),
    ]
    assert measure(samples, CopyIndex.build([[WRITTEN]])) == {
        "answered": 0.8,
        "on theme": 0,
        "copied": 0.25,
        "inherited sentences": 0.25,
        "inherited closings": 0.5,
        "closings near a written one": 0.5,
        "distinct names": 0.75,
        "distinct endings": 0.75,
        "commonest first opening": 0.5,
        "commonest last opening": 0.75,
    }


@pytest.mark.parametrize(
    ("theme", "word", "expected"),
    [
        ("dragon", "Dragones", True),
        ("luces", "luz", True),
        ("cipreses", "ciprés", True),
        ("fría", "frío", True),
        ("sal", "salvia", False),
        ("lobo", "lobera", False),
    ],
)
def test_on_theme_accepts_inflections_only(theme, word, expected):
    assert is_on_theme(sample(text=f"Algo de {word}.", themes=(theme,))) is expected


def test_wilson_interval():
    assert Proportion(170, 200).interval() == pytest.approx((0.7939, 0.8929), abs=1e-4)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in {"src", "href"}]

    def handle_data(self, data):
        self.text += data


def page_of(home, text="Vino.", losses=None, grades=None):
    system, asked = System("bebida", "themed"), Evaluation(DEFAULT_BUNDLE, (), (), 1, 1, 0, "cpu")
    samples = [sample(text, text, (text,)), sample()]
    report = Report(
        asked,
        read_manifest(DEFAULT_BUNDLE),
        losses or {"ours": Losses(step=[], loss=[])},
        {system: samples},
        {system: measure(samples, CopyIndex.build([[WRITTEN]]))},
        decodings={},
        standings={},
    )
    return Page(render_page(report, grades or {}, home))


def store_votes(home, votes):
    """Each is a model, a player, a value and a day. The player "shy" has not consented."""
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / DATABASE)) as database, database:
        database.executescript("".join(read_migrations()))
        database.execute(
            "INSERT INTO requests (platform, community, asked, created_at) VALUES ('', '', '', 0)"
        )
        for model, player, value, day in votes:
            text = database.execute(
                "INSERT INTO texts (request_id, kind, name, text, tone, model, plan, decoding,"
                " idea, base) VALUES (1, '', '', '', '', ?, '', '', '', '')",
                [model],
            ).lastrowid
            database.execute(
                "INSERT INTO votes VALUES (?, ?, ?, ?)", [text, player, value, day * DAY]
            )
            database.execute(
                "INSERT OR IGNORE INTO players (player, trains) VALUES (?, ?)",
                [player, player != "shy"],
            )


def test_ratings_are_by_day_and_only_those_that_may_be_used(home):
    votes = [("a", "ana", 1, 0), ("a", "bea", -1, 0.9), ("a", "ana", 1, 2), ("b", "shy", 1, 1)]
    store_votes(home, votes)
    days = {date(1970, 1, 1): Proportion(1, 2), date(1970, 1, 3): Proportion(1, 1)}
    assert read_ratings(home).models == {"a": Rated(Proportion(2, 3), voters=2, periods=days)}


def test_a_long_history_of_ratings_is_by_week(home):
    store_votes(home, [("a", "ana", 1, 4), ("a", "ana", -1, 10), ("a", "ana", 1, 100)])
    ratings = read_ratings(home)
    assert ratings.period == timedelta(weeks=1)
    mondays = {date(1970, 1, 5): Proportion(1, 2), date(1970, 4, 6): Proportion(1, 1)}
    assert ratings.models["a"].periods == mondays


def test_the_page_says_what_it_lacks_and_creates_nothing(home):
    text = page_of(home).text
    assert all(gap in text for gap in ("no ratings yet", "No sheet", "no record of its training"))
    assert not home.exists()
    store_votes(home, [("a", "shy", 1, 0)])
    assert "no ratings yet" in page_of(home).text
    (home / DATABASE).write_text("Not a database at all.")
    assert "file is not a database" in page_of(home).text


def test_the_page_stands_alone_and_text_stays_text(home):
    store_votes(home, [(MARKUP, "ana", 1, 20_000)])
    losses = {MARKUP: Losses(step=[1, 2], loss=[3, 2])}
    grades = {System(MARKUP, MARKUP): {"table-ready": Proportion(170, 200)}}
    page = page_of(home, MARKUP, losses, grades)
    assert page.text.count(MARKUP) == 7
    assert "85.0% 79\N{EN DASH}89" in page.text
    assert "script" not in page.tags
    assert page.tags.count("img") == 2
    assert all(address.startswith(("#", "data:")) for address in page.addresses)


def test_eval_reports_on_the_active_model_and_its_sheet_is_blind(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DEFAULT_BUNDLE, "mine")
    renamed = read_manifest(DEFAULT_BUNDLE).model_copy(update={"id": "promoted-1"})
    (tmp_path / "mine" / MANIFEST).write_text(renamed.model_dump_json())
    Registry(home).promote(Registry(home).add(tmp_path / "mine"))

    def run(*options):
        return CliRunner().invoke(app, ["eval", "--kind=bebida", "-n3", "--graded=2", *options])

    printed = run("--sheet=round").stdout
    assert "| bebida, themed" in printed
    assert "| 4 beams" in printed
    page = Page((tmp_path / "taberna-report.html").read_text("utf-8"))
    assert "promoted-1" in page.text
    rows, key = (
        [json.loads(line) for line in (tmp_path / "round" / name).read_text("utf-8").splitlines()]
        for name in (SHEET, KEY)
    )
    assert len(rows) == 8
    assert all(row["text"] in page.text for row in rows)
    assert all(set(row) == {"id", "kind", "name", "text", "grade", "tone", "note"} for row in rows)
    assert "may hold grades" in str(run("--sheet=round").exception)
    for option in "--score=round", "--grades=round":
        assert "id 1 has no grade" in str(run(option).exception)

    for row, origin in zip(rows, key, strict=True):
        row.update(grade=3 if origin["system"] == "corpus" else 1, tone=origin["tone"])
    (tmp_path / "round" / SHEET).write_text("\n".join(map(json.dumps, reversed(rows))))
    cells = {
        name.strip(): [cell.split()[0] for cell in rest]
        for name, *rest in (
            line.strip("|").split("|") for line in run("--score=round").stdout.splitlines()
        )
    }
    assert cells["bebida, corpus"] == ["2", "100.0%", "100.0%", "100.0%", "100.0%"]
    assert cells["bebida, themed"] == ["2", "100.0%", "0.0%", "0.0%", "100.0%"]
