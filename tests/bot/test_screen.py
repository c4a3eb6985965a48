"""`taberna screen`."""

import json

import pytest

from bot.cli.screen import MAX_LINE_LENGTH
from bot.errors import FatalError
from tests.bot.support.program import invoke

LINES = ["Vino negro del año", "", "Sabe a m1erda", "Una receta de los musulmanes"]


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-8", "\r")]
)
def test_each_line_gets_a_verdict_however_the_file_was_saved(tmp_path, encoding, newline):
    file = tmp_path / "lines.txt"
    file.write_bytes(newline.join(LINES).encode(encoding))
    printed = invoke("screen", file, "--json").stdout
    verdicts = [(each["flagged"], each["reason"]) for each in map(json.loads, printed.splitlines())]
    assert verdicts == [(False, None), (False, None), (True, "profanity"), (False, None)]
    assert invoke("screen", "--json", typed=file.read_bytes()).stdout == printed


def test_a_theme_may_not_name_a_group():
    printed = invoke("screen", "--theme", typed="\n".join(LINES) + "\n").stdout
    assert printed.splitlines() == ["ok", "ok", "profanity: 'm1erda'", "group: 'musulmanes'"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("año".encode("cp1252"), "not UTF-8"),
        ("año".encode("utf-16"), "not UTF-8"),
        (b"vino\n" + b"a" * (MAX_LINE_LENGTH + 1), "Line 2 is over 10,000 characters"),
        (None, "Cannot read lines.txt: No such file"),
    ],
    ids=["cp1252", "utf-16", "long", "absent"],
)
def test_what_cannot_be_read_is_explained(tmp_path, content, cause):
    if content:
        (tmp_path / "lines.txt").write_bytes(content)
    with pytest.raises(FatalError, match=cause):
        invoke("screen", "lines.txt")
