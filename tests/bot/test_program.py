"""The installed program, from outside, with the model that it ships."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from bot.errors import FatalError
from bot.settings import Settings, load_settings
from model.bundle import DEFAULT_BUNDLE, WEIGHTS, read_manifest
from tests.bot.support import fake_discord
from tests.bot.support.program import assert_fails_in_one_line, ended, scripted, started, taberna
from tests.bot.support.waiting import PATIENCE, is_gone, until

ROOT = Path(__file__).parents[2]


async def test_both_platforms_are_served_until_sigterm(discord, telegram, query):
    async with started(**discord.settings, **telegram.settings) as process:
        for platform in discord, telegram:
            drink = await platform.ask("bebida", tema="dragón")
            await platform.press(drink, "👍")
            assert query("SELECT text FROM texts ORDER BY id DESC")[0][0] in drink.text
        bot = psutil.Process(process.pid)
        [worker] = bot.children()
        if sys.platform == "linux":
            assert not any("torch" in region.path for region in bot.memory_maps())

        in_hand = await discord.start_command("bebida", cantidad=5)
        await until(lambda: in_hand.acknowledgement)
        process.terminate()
        result = await ended(process)
    assert result.returncode == 0
    assert in_hand.shown.buttons
    assert is_gone(worker.pid)
    assert query("SELECT count(*) FROM votes") == [(2,)]
    assert query("SELECT DISTINCT model FROM texts") == [(read_manifest(DEFAULT_BUNDLE).id,)]
    assert {line.split()[2] for line in result.stderr.splitlines()} == {"INFO"}
    assert "token-for" not in result.stderr


async def test_a_piped_vote_is_stored_whatever_the_folder_holds(tmp_path, query):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "__init__.py").write_text("raise SystemExit('shadowed')")
    result = await taberna("chat", typed="/bebida\n👍\n")
    [(name, text, vote)] = query("SELECT name, text, value FROM texts JOIN votes ON id = text_id")
    assert f"{name}\n{text}\n" in result.stdout
    assert 20 <= len(text.split()) <= 50
    assert (vote, result.returncode, result.stderr) == (1, 0, "")


@pytest.mark.parametrize("how", ["kill", "terminate"])
async def test_one_instance_at_a_time_and_none_leaves_a_worker_behind(how):
    async with started("chat") as first:
        [worker] = await until(psutil.Process(first.pid).children)
        assert_fails_in_one_line(await taberna("chat"), "Another instance")
        getattr(first, how)()
        await until(lambda: is_gone(worker.pid))
        await asyncio.wait_for(first.wait(), PATIENCE)
    assert (await taberna("chat")).returncode == 0


async def test_a_wrong_token_is_one_line_and_the_other_platform_carries_on(
    platform, discord, telegram
):
    healthy, name = (telegram, "Discord") if platform is discord else (discord, "Telegram")
    settings = discord.settings | telegram.settings | {f"{name.upper()}_TOKEN": "1:wrong-secret"}
    async with started(**settings) as process:
        log = ""
        while "ERROR" not in log:
            log += (await asyncio.wait_for(process.stderr.readuntil(), PATIENCE)).decode()
        assert "/bebida" in (await healthy.ask("ayuda")).text
        process.terminate()
        log += (await ended(process)).stderr
    [line] = [line for line in log.splitlines() if " INFO " not in line]
    assert line.endswith(f"{name} rejected the token; check {name.upper()}_TOKEN")
    assert "wrong-secret" not in log


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("TELEGRAM_API_URL", "nowhere", "TELEGRAM_API_URL: Input should be a valid URL"),
        ("DISCORD_TOKEN", "Bot secret", "DISCORD_TOKEN: A token has no spaces"),
        ("TABERNA_MODEL", "absent", "No model bundle at"),
        ("TABERNA_HOME", ".env/home", "TABERNA_HOME: cannot use"),
        ("TABERNA_DEVICE", "abacus", "abacus"),
    ],
)
async def test_a_bad_setting_in_dotenv_is_one_line(setting, value, cause, tmp_path, monkeypatch):
    monkeypatch.delenv(setting, raising=False)
    (tmp_path / ".env").write_text(f"{setting}={value}\n")
    result = await taberna("chat", typed="/bebida\n")
    assert_fails_in_one_line(result, cause)
    assert "secret" not in result.stderr


def test_moderators_are_read_as_people_list_them(tmp_path):
    (tmp_path / ".env").write_text("TABERNA_MODERATORS=Discord:12, telegram:3,\r\n", "utf-8-sig")
    assert load_settings().taberna_moderators == {"discord:12", "telegram:3"}
    (tmp_path / ".env").write_text("TABERNA_MODERATORS=telegram:@ximena\n")
    with pytest.raises(FatalError, match="TABERNA_MODERATORS: Write each as"):
        load_settings()


def test_the_example_dotenv_lists_every_setting_and_changes_none():
    example = ROOT / ".env.example"
    listed = re.findall(r"^(\w+)=", example.read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)
    assert Settings(_env_file=example) == Settings()


async def test_a_service_with_no_token_says_why_it_ends(stage):
    result = await taberna(typed="", **scripted(stage))
    assert (result.returncode, result.stdout) == (0, "")
    assert "No token is set" in result.stderr


async def test_help_loads_nothing_heavy():
    result = await taberna("--help", PYTHONPROFILEIMPORTTIME="1")
    assert all(command in result.stdout for command in ["run", "chat", "generate", "doctor"])
    assert not re.search(r"\| +(torch|pydantic|discord|telegram|rich|asyncio)\b", result.stderr)


async def test_the_doctor_passes_a_sound_set_up_and_prints_invitations(discord, telegram):
    await taberna("chat")
    result = await taberna("doctor", **discord.settings, **telegram.settings)
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["ok"] * 5
    assert f"oauth2/authorize?client_id={fake_discord.APPLICATION}" in result.stdout
    assert "t.me/taberna_bot?startgroup" in result.stdout
    assert (result.returncode, result.stderr) == (0, "")


async def test_the_doctor_names_every_fault(discord, telegram, home, tmp_path):
    damaged = shutil.copytree(DEFAULT_BUNDLE, tmp_path / "bundle")
    (damaged / WEIGHTS).write_bytes(b"")
    home.mkdir()
    (home / "taberna.db").write_bytes(b"a shopping list\n" * 100)
    discord.interactions_endpoint = discord.url
    wrong = {"TELEGRAM_TOKEN": "1:wrong-secret", "TABERNA_MODEL": str(damaged)}
    result = await taberna("doctor", **discord.settings | telegram.settings | wrong)
    causes = ["players.key", "not a database", WEIGHTS, "Endpoint URL", "TELEGRAM_TOKEN"]
    for line, cause in zip(result.stdout.splitlines(), causes, strict=True):
        assert line.startswith("FAIL")
        assert cause in line
    assert "wrong-secret" not in result.stdout
    assert_fails_in_one_line(result, "Checks failed")


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    def python(*arguments, **options):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=True, **options)
        return done.stdout

    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    [wheel] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    program = "import bot.cli, model; print(bot.__file__, model.__file__); bot.cli.main()"
    environment = os.environ | {"PYTHONPATH": str(site)}

    where, shown = python("-c", program, "chat", input="/bebida\n+\n", env=environment).split(
        "\n", 1
    )
    assert where.count(str(site)) == 2
    assert "Voto guardado" in shown
    generated = python("-c", program, "generate", "--json", env=environment)
    assert json.loads(generated.splitlines()[1])["kind"] == "bebida"
