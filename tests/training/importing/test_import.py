"""The command, from files to a corpus that trains."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from typer import Typer
from typer.testing import CliRunner

from bot.exports import Format, Row, Table, export, file_name
from model.orders import Tone
from training import examples
from training.corpus import Corpus
from training.errors import TrainingError
from training.importing.command import import_lists
from training.importing.duplicates import SeenTexts
from training.importing.entries import Entry
from training.importing.ideas import IdeaMaker
from training.importing.importer import Importer
from training.own_corpus import OwnCorpus, with_own_texts

INPUTS = Path(__file__).parents[4] / "shared" / "inputs"
CIDER = "Sidra turbia de pera que enfrían en el río. Quien la bebe amanece con la lengua verde."
RUM = "Ron negro que los corsarios guardan en la sentina. Sabe a brea y a melaza quemada."
ENGLISH = "1. Goblin Spit - A sour green ale with a bite. Your hair glows for 1d20 minutes.\n"
SPANISH = {
    "Goblin Spit": "saliva de trasgo",
    "A sour green ale with a bite. Your hair glows for a few minutes.": (
        "Una cerveza verde y agria que muerde. El pelo te brilla durante unos minutos."
    ),
}


@pytest.fixture(scope="module")
def corpus():
    """The real one, thinned out for speed."""
    whole = Corpus.read()
    frames = [frame for frame in whole.frames if frame.kind == "bebida"]
    return replace(whole, texts=whole.texts[:20], ideas=whole.ideas[::4], frames=frames, grades=[])


@pytest.fixture
def run(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(Corpus, "read", lambda: corpus)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DEEPL_AUTH_KEY", raising=False)
    app = Typer()
    app.command()(import_lists)

    def run(content, *options, name="lista.txt"):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = [name, "--kind", "bebida", "--json", *options]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        return [json.loads(line) for line in result.stdout.splitlines()], result.stderr

    return run


@pytest.mark.skipif(not INPUTS.exists(), reason="the sample lists are not beside the repository")
@pytest.mark.parametrize("name", ["lista.txt", "lista.md", "lista.csv", "lista.json"])
def test_the_sample_lists(run, home, name):
    added, _ = run((INPUTS / name).read_bytes(), "--dry-run", name=name)
    expected = map(json.loads, (INPUTS / "expected.jsonl").read_text("utf-8").splitlines())
    for found, wanted in zip(added, expected, strict=True):
        assert found["name"] == wanted["name"]
        assert all(part in found["text"] for part in wanted["stays"])
        assert not any(part.lower() in found["text"].lower() for part in wanted["goes"])
    assert not home.exists()


def test_each_dropped_line_is_reported(run, corpus):
    lines = [
        f"Sidra: {CIDER}",
        f"Otra: {CIDER.upper()}",
        f"Parecida: {CIDER.replace('pera', 'manzana')}",
        f"Conocida: {corpus.texts[0].text}",
        "Cerveza Negra",
        "Poción: Cura 2d4 puntos de golpe a quien la bebe.",
        "Grosera: Una cerveza de mierda que sabe a puta madre.",
        "Inglesa: A dark ale that tastes of smoke.",
        "Portuguesa: Uma cerveja escura feita pelos anões com mel.",
        f"Larga: {'Sabe a pan. ' * 40}",
        "Rara: Sabe a pan y a <|endoftext|> tostado.",
        RUM,
    ]
    added, report = run("".join(f"- {line}\n" for line in lines))
    assert [text["name"] for text in added] == ["Sidra", "Ron Negro"]
    reasons = [
        "duplicate of lista.txt:1",
        "near-duplicate of lista.txt:1",
        f'duplicate of "{corpus.texts[0].name}" in the built-in corpus',
        "no description",
        "only rules talk",
        "flagged as profanity",
        "in English; add --translate",
        "neither Spanish nor English",
        "over 100 words",
        "holds one of the model's own markers",
    ]
    *dropped, summary = report.splitlines()
    for number, (line, reason) in enumerate(zip(dropped, reasons, strict=True), 2):
        assert line.startswith(f"lista.txt:{number}: dropped, {reason}")
    assert summary.endswith("2 of them also as ideas that chat can serve; dropped 10")


def test_a_near_duplicate_is_found_among_many(corpus):
    texts, seen = [idea.closings[0] for idea in corpus.ideas], SeenTexts()
    assert [text for at, text in enumerate(texts) if seen.add(text, str(at))] == []
    longer = [(at, text) for at, text in enumerate(texts) if len(text) > 60]
    assert all(
        seen.add(text.replace(" ", " muy ", 1), "").endswith(f" {at}") for at, text in longer
    )


def test_importing_twice_adds_nothing(run, home):
    run(f"Sidra: {CIDER}")
    added, report = run(f"Sidra: {CIDER}\nRon: {RUM}".encode("utf-16"), "--encoding", "utf-16")
    assert ([text["name"] for text in added], "imported before" in report) == (["Ron"], True)
    assert [text.name for text in OwnCorpus(home).read()] == ["Sidra", "Ron"]
    assert OwnCorpus(home).path("bebida").stat().st_mode & 0o077 == 0


def test_an_interrupted_import_loses_nothing(run, home, monkeypatch):
    def fail(_):
        raise OSError("No space left on device")

    run(f"Sidra: {CIDER}")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        with pytest.raises(OSError, match="No space"):
            run(f"Ron: {RUM}")
    assert [text.name for text in OwnCorpus(home).read()] == ["Sidra"]
    assert len(run(f"Ron: {RUM}")[0]) == 1


def test_two_imports_at_once_both_count(corpus, home, tmp_path):
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for file, text in zip(files, (CIDER, RUM), strict=True):
        file.write_text(text, "utf-8")
    with ThreadPoolExecutor() as pool:
        list(pool.map(Importer(corpus, OwnCorpus(home), "bebida").run, [files[:1], files]))
    assert sorted(text.text for text in OwnCorpus(home).read()) == [RUM, CIDER]


@pytest.mark.parametrize("form", Format)
def test_an_export_gives_only_its_drinks(run, form):
    inn = Row("lugar", "La Nutria", "Posada de techo bajo junto al vado del río.")
    menu = (
        Row("bebida", "Sidra", CIDER, "1 plata y 4 cobres"),
        Row("comida", "Gachas", "Gachas de avena con tocino y miel.", "2 cobres"),
    )
    tables = [
        Table("Plantas", (Row("planta", "Junco", "Junco que silba cuando va a llover."),)),
        Table("La Nutria", menu, inn),
    ]
    added, report = run(export("La Nutria", tables, form), name=file_name("carta", form))
    assert [(text["name"], text["text"]) for text in added] == [("Sidra", CIDER)]
    assert "another kind" in report


@pytest.mark.parametrize("form", [Format.CSV, Format.JSON])
def test_what_a_player_edited_is_not_imported(run, form):
    table = Table("Bebidas", (Row("bebida", "Sidra", CIDER, is_edited=True),))
    added, report = run(export("Carta", [table], form), name=file_name("carta", form))
    assert (added, "a player's own words" in report) == ([], True)


def test_the_tone_is_the_options_else_the_lists(run):
    sheet = f"nombre;texto;tono\nSidra;{CIDER};Comico"
    assert run(sheet, "--dry-run")[0][0]["tone"] == "cómico"
    assert run(sheet, "--tone", "magico")[0][0]["idea"]["tone"] == "mágico"


@pytest.mark.parametrize("option", ["--kind", "--tone"])
def test_an_unknown_choice_lists_the_known_ones(run, option):
    with pytest.raises(TrainingError, match=r"'arma' in (bebida|rústico), "):
        run(CIDER, option, "arma")


def test_jokes_are_refused(run, home):
    with pytest.raises(TrainingError, match="Only descriptions"):
        run(CIDER, "--kind", "chiste")
    assert OwnCorpus(home).read() == []


def test_imported_texts_are_trained_on_and_never_held_out(run, corpus, home, monkeypatch):
    run(f"Sidra {{del}} Sapo: {CIDER.replace('la lengua', 'la {lengua}')}")
    monkeypatch.setattr(examples, "HELD_OUT_ONE_IN", 1)
    seen, _ = examples.split(with_own_texts(corpus, home))
    assert [text.name for text in seen.texts] == ["Sidra {del} Sapo"]
    (example,) = islice(examples.composed(seen, 0, Random(0)), 1)
    assert example.text.endswith(". quien la bebe amanece con la (lengua) verde.")
    assert example.fields["base"].startswith("esta sidra")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("quien la", "quien [la", "line 1: idea"), ('["sidra"]', '["zidra"]', "called 'zidra'")],
)
def test_a_slip_in_the_own_corpus_is_named(run, corpus, home, old, new, cause):
    run(CIDER)
    path = OwnCorpus(home).path("bebida")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(TrainingError, match=cause):
        with_own_texts(corpus, home)


def test_only_a_closing_that_stands_alone_becomes_an_idea(corpus):
    opening = "Los monjes destilan este aguardiente en invierno."
    texts = [
        f"{opening} Quien lo bebe oye voces de muertos toda la noche.",
        f"{opening} Quien la bebe oye voces de muertos toda la noche.",
        f"{opening} Por eso nadie duerme bien en toda la comarca.",
        f"{opening} Ellos nunca lo prueban antes de la misa.",
        f"{opening} El monje más viejo lo prueba siempre el primero.",
        f"{opening} Se vende caro en los mercados de Aguasprofundas.",
        f"{opening} Lo beben poco.",
        f"{opening} Cobran mucho y nunca rezan antes de cenar.",
        "Aguardiente seco que los monjes destilan en invierno.",
        "Algo espeso flota en la jarra. Quien lo bebe oye voces toda la noche.",
    ]
    entries = [Entry(1, "Última Voz", text) for text in texts]
    first, *others = IdeaMaker(corpus, "bebida").own_texts(entries, None)
    assert (first.idea.bases, first.idea.names) == (("aguardiente",), ("última voz",))
    assert [text.text for text in others if text.idea] == []


def test_the_guessed_tone_is_mostly_the_written_one(corpus):
    unseen = [idea for idea in Corpus.read().ideas[1::4] if idea.kind == "bebida"][:200]
    entries = [Entry(1, idea.makers[0], idea.closings[0]) for idea in unseen]
    guessed = IdeaMaker(corpus, "bebida").own_texts(entries, None)
    right = sum(text.tone is idea.tone for text, idea in zip(guessed, unseen, strict=True))
    assert right > 2 * len(unseen) / len(Tone)


@pytest.fixture
def deepl(monkeypatch, run):
    """DeepL's translate endpoint on loopback. Yields the texts of each request."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            is_known = self.headers["Authorization"] == "DeepL-Auth-Key good"
            assert (self.path, body["target_lang"]) == ("/v2/translate", "ES")
            requests.append(body["text"])
            translations = [
                {
                    "text": SPANISH.get(t, t),
                    "detected_source_language": "EN",
                    "billed_characters": 1,
                }
                for t in body["text"]
            ]
            self.send_response(200 if is_known else 403)
            self.end_headers()
            self.wfile.write(json.dumps({"translations": translations}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("DEEPL_SERVER_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        Path(".env").write_text("DEEPL_AUTH_KEY=good")
        yield requests
        server.shutdown()


def test_english_is_refused_with_advice(run, deepl, home):
    with pytest.raises(TrainingError, match=r"lista.txt is in English; add --translate"):
        run(ENGLISH)
    assert (deepl, OwnCorpus(home).read()) == ([], [])


def test_deepl_gets_only_the_english_and_only_once(run, deepl):
    content = f"{ENGLISH}2. Sidra - {CIDER}"
    added, _ = run(content, "--translate")
    assert [text["name"] for text in added] == ["Saliva de Trasgo", "Sidra"]
    assert [text["text"] for text in added] == [list(SPANISH.values())[1], CIDER]
    assert run(content, "--translate")[0] == []
    assert deepl == [list(SPANISH)]


def test_a_long_list_goes_in_batches_and_english_never_comes_back(run, deepl):
    lines = (f"- Ale {n}: It is the {Random(n).getrandbits(160)} one.\n" for n in range(30))
    added, report = run("".join(lines), "--translate")
    assert (added, report.count("the translation is not Spanish")) == ([], 30)
    assert list(map(len, deepl)) == [50, 10]


def test_a_refused_key(run, deepl, monkeypatch):
    monkeypatch.setenv("DEEPL_AUTH_KEY", "bad")
    with pytest.raises(TrainingError, match="DeepL: Authorization failure"):
        run(ENGLISH, "--translate")


def test_a_named_local_model_translates_instead(run, deepl, tmp_path):
    """A Marian model, as the default is, that has learnt these three sentences by heart."""
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import MarianConfig, MarianMTModel, PreTrainedTokenizerFast

    from model.words import sentences

    sources, targets = (
        [s for text in side for s in sentences(text)] for side in (SPANISH, SPANISH.values())
    )
    tokens = dict.fromkeys(["<pad>", "</s>", *" ".join(sources + targets).split()])
    words = Tokenizer(models.WordLevel({token: at for at, token in enumerate(tokens)}))
    words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=words, pad_token="<pad>", eos_token="</s>")
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 32}
    config = MarianConfig(
        **{f"{half}_{key}": size for half in ("encoder", "decoder") for key, size in sizes.items()},
        **{"pad_token_id": 0, "decoder_start_token_id": 0, "eos_token_id": 1},
        vocab_size=len(tokens),
        d_model=32,
        dropout=0,
        scale_embedding=True,
        forced_eos_token_id=1,
    )
    torch.manual_seed(0)
    model = MarianMTModel(config)
    inputs = tokenizer(sources, return_tensors="pt", padding=True)
    labels = tokenizer([f"{t} </s>" for t in targets], return_tensors="pt", padding=True).input_ids
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(80):
        optimiser.zero_grad()
        model(**inputs, labels=labels).loss.backward()
        optimiser.step()
    for part in model, tokenizer:
        part.save_pretrained(tmp_path / "en-es")

    (added,), _ = run(ENGLISH, "--translation-model", "en-es")
    assert (added["name"], added["text"]) == ("Saliva de Trasgo", list(SPANISH.values())[1])
    assert deepl == []
    with pytest.raises(TrainingError, match="Cannot load the translation model"):
        run("A dark stout that tastes of smoke.", "--translation-model", str(tmp_path))
