import json

import pytest
from typer.testing import CliRunner

from model.copy_index import CopyIndex
from training.cli import app
from training.evaluation.measures import is_on_theme, measure
from training.evaluation.sheets import KEY, SHEET, Proportion
from training.evaluation.systems import Sample

WRITTEN = "Quien lo bebe cambia de bando con el viento."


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


def test_a_sheet_is_blind_and_scores_only_when_full(tmp_path):
    folder = tmp_path / "round"
    command = ["eval", "--kind=bebida", "-n4", "--graded=3", f"--sheet={folder}"]
    assert "bebida, themed" in CliRunner().invoke(app, command).stdout
    rows, key = (
        [json.loads(line) for line in (folder / name).read_text("utf-8").splitlines()]
        for name in (SHEET, KEY)
    )
    assert len(rows) == 12
    assert all(set(row) == {"id", "kind", "name", "text", "grade", "tone", "note"} for row in rows)
    assert "may hold grades" in str(CliRunner().invoke(app, command).exception)
    assert "id 1 has no grade" in str(
        CliRunner().invoke(app, ["eval", f"--score={folder}"]).exception
    )

    for row, origin in zip(rows, key, strict=True):
        row.update(grade=3 if origin["system"] == "corpus" else 1, tone=origin["tone"])
    (folder / SHEET).write_text("\n".join(map(json.dumps, reversed(rows))))
    table = CliRunner().invoke(app, ["eval", f"--score={folder}"]).stdout
    cells = {
        name.strip(): [cell.split()[0] for cell in rest]
        for name, *rest in (line.strip("|").split("|") for line in table.splitlines())
    }
    assert cells["bebida, corpus"] == ["3", "100.0%", "100.0%", "100.0%", "100.0%"]
    assert cells["bebida, themed"] == ["3", "100.0%", "0.0%", "0.0%", "100.0%"]
