import asyncio
import os
import sys

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot import spanish
from bot.commands.definition import Command
from bot.commands.options import OPTIONS
from bot.fronts.console.keyboard import CommandCompleter
from tests.bot.support.program import TABERNA
from tests.bot.support.waiting import PATIENCE, until


@pytest.fixture
def console(bot, tmp_path, monkeypatch, capsys):
    """Pipe lines through the console, and return what it printed."""

    async def converse(*lines):
        script = tmp_path / "script"
        script.write_text("\n".join(lines), encoding="utf-8")
        with script.open() as pipe:
            monkeypatch.setattr(sys, "stdin", pipe)
            async with bot(console=True) as serving:
                await until(serving.done)
        return capsys.readouterr().out

    return converse


async def test_each_button_can_be_pressed_by_emoji_or_by_key(console, query):
    shown = await console("/bebida 4", "👍 1", "👎🏽2", "+3", "- 4", "OTRA", "🔁", "+ 1")
    votes = query("SELECT text_id, value FROM votes")
    assert votes == [(1, 1), (2, -1), (3, 1), (4, -1), (9, 1)]
    assert "🍺 4. Brebaje 12\nTexto 12" in shown


async def test_a_press_that_names_no_button_is_explained(console, query):
    shown = await console("👍", "bebida 2", "+", "+3", "/Lugar", "-2", "/ayuda", "-")
    assert spanish.console.NO_BUTTONS in shown
    assert shown.count("Dime cuál, del 1 al 2") == 2
    assert "no hace falta número" in shown
    assert query("SELECT text_id, value FROM votes") == [(3, -1)]


async def test_it_skips_blanks_survives_nonsense_and_leaves_on_request(console, stage):
    shown = await console("", "/", "hola", "/bebida 99", "/salir", "/bebida")
    assert shown.count(spanish.faults.UNKNOWN_COMMAND) == 2
    assert "«99»" in shown
    assert stage.batches == []


async def test_text_cannot_drive_the_terminal(console):
    assert "Rojo [31m [bold]fuerte\n" in await console("/bebida escape")


async def test_it_answers_while_the_model_loads(console, stage):
    with stage.holding("loading"):
        assert "/bebida" in await console("/ayuda")


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("/", ["/bebida", "/salir"]),
        ("BE", ["/bebida"]),
        ("/bebida 3 tono:m", ["tono:mágico"]),
        ("/bebida tono:com", ["tono:cómico"]),
        ("/bebida ini", ["inicio:"]),
        ("/bebida ", []),
        ("/nada to", []),
    ],
)
def test_completion(typed, offers):
    completer = CommandCompleter([Command("bebida", "", print, OPTIONS)])
    completions = completer.get_completions(Document(typed), CompleteEvent(text_inserted=True))
    assert [completion.text for completion in completions] == offers


async def test_on_a_terminal_it_greets_completes_and_remembers(home):
    ours, theirs = os.openpty()
    seen = bytearray()
    asyncio.get_running_loop().add_reader(ours, lambda: seen.extend(os.read(ours, 4096)))
    terminal = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    process = await asyncio.create_subprocess_exec(TABERNA, env=environment, **terminal)

    async def type_after(cue, keys):
        await until(lambda: cue.encode() in seen)
        seen.clear()
        os.write(ours, keys)

    try:
        await until(lambda: b"Pasa y si" in seen)
        await type_after("taberna>", b"/ay")
        await type_after(spanish.help.SUMMARY, b"\t\r")
        await until(lambda: b"taberna>" in seen.partition(spanish.help.BUTTONS.encode())[2])
        await type_after("taberna>", b"\x04")
        assert await asyncio.wait_for(process.wait(), PATIENCE) == 0
    finally:
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    assert "+/ayuda" in (home / "console-history").read_text()
    assert (home / "console-history").stat().st_mode & 0o077 == 0


async def test_the_whole_round_of_moderation_can_be_typed(console, query):
    shown = await console(
        *("/bebida 7", "🚩", "🚩 6", "/revisar", "retirar", "deshacer", "aprobar"),
        *("/ajustes bloquear acelga, nabo", "palabras", "/bebida nabos", "/ajustes canal:1"),
    )
    assert query("SELECT text_id, decision FROM verdicts") == [
        (6, decision) for decision in ("removed", "undone", "approved")
    ]
    assert f"retirado por {spanish.review.OPERATOR}" in shown
    assert "acelga, nabo\n\nPalabras permitidas" in shown
    assert "ha bloqueado" in shown
    assert "no hay canal" in shown


async def test_it_has_no_quota_and_saves_copies_side_by_side(console, query, tmp_path):
    await console(*["/bebida"] * 15, "/privacidad", "/privacidad", "/olvidar", "confirmar")
    copies = sorted(tmp_path.glob("mis-datos*.json"))
    assert [copy.read_text().count('"bebida"') for copy in copies] == [15, 15]
    assert copies[0].stat().st_mode & 0o077 == 0
    assert query("SELECT count(*) FROM requests") == [(0,)]


async def test_an_evening_is_prepared_and_exported(console, stage, tmp_path):
    stage.offer("bebida", "comida", "lugar")
    shown = await console(
        *("/coleccion campaña Piratas", "/menu pirata", "cambiar 4", "guardar", "imprimir"),
        *("/bebida veneno secreto", "guardar", "revelar", "/exportar", "archivo 3", "/colecion"),
    )
    assert "🍲 4. Brebaje 9" in shown
    assert "¿Querías decir /coleccion?" in shown
    assert len(list(tmp_path.glob("brebaje-*.png"))) == 1
    for name in "piratas.md", "piratas.csv":
        assert (tmp_path / name).read_text(encoding="utf-8").count("Texto") == 9


async def test_one_of_a_long_list_is_kept_in_one_line(console, query):
    shown = await console("/bebida 7", "guardr 3", "guardar 3", "⭐ 7")
    assert "¿Querías decir guardar?" in shown
    assert query("SELECT name FROM kept_lines") == [("Brebaje 3",), ("Brebaje 7",)]


async def test_it_understands_people_who_type_as_they_speak(console, query):
    shown = await console(
        *("dame 3 bebidas de dragón", "no me gusta la 2", "guardar el 1", "guardar 3"),
        *("/coleccion brebaje 3", "ver", "otra vez", "/lugar: torre", "Me gusta"),
    )
    assert query("SELECT text_id, value FROM votes") == [(2, -1), (7, 1)]
    assert "sobre torre" in shown
    assert "borrar 🚮" in shown


async def test_a_question_that_was_passed_over_deletes_nothing(console, query):
    await console("/bebida", "guardar", "/olvidar", "/coleccion 1", "confirmar", "borrar")
    assert query("SELECT count(*) FROM keepsakes") == [(1,)]
