"""Screening of what players type, quotas, and /ajustes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import spanish
from bot.commands.house_options import OPTIONS, apply
from bot.commands.named import read_named
from bot.errors import RefusalError
from bot.store.houses import House
from bot.throttle import Throttle
from model.orders import HouseRules
from model.screening import Reason, Screen
from tests.bot.support.community import MODERATOR, Clock, adjust
from tests.bot.support.loopback import COMMUNITY, PLAYER

REFUSALS = spanish.screening.REFUSALS


async def test_bad_words_are_refused_and_never_repeated(bot, platform, stage):
    expected = [
        ({"tema": "m1erda"}, REFUSALS[Reason.PROFANITY]),
        ({"tema": "gitanos"}, REFUSALS[Reason.GROUP]),
        ({"inicio": "Visita ejemplo.com y"}, REFUSALS[Reason.LINK]),
        ({"tono": "maricón"}, spanish.screening.UNREPEATABLE),
        ({"tema": "sol luna mar maricón"}, spanish.screening.UNREPEATABLE),
    ]
    async with bot(platform):
        for options, refusal in expected:
            assert (await platform.ask("bebida", **options)).text == refusal
        assert stage.batches == []
        assert (await platform.ask("bebida", inicio="Los gitanos")).buttons


async def test_nothing_goes_out_when_screening_fails(bot, telegram, stage, monkeypatch, caplog):
    monkeypatch.setattr(Screen, "_judge", lambda *_, **__: 1 / 0)
    async with bot(telegram):
        for option in "tema", "inicio", "tono":
            shown = await telegram.ask("bebida", **{option: "zarzamora"})
            assert shown.text == spanish.faults.UNEXPECTED
    assert stage.batches == []
    assert "«zarzamora»" not in caplog.text


async def test_a_communitys_rules_bind_its_orders_and_no_others(bot, platform, stage, query):
    async with bot(platform):
        earlier = await platform.ask("bebida", tema="acelgas")
        assert (await platform.ask("ajustes", familiar="sí")).text == spanish.review.MODERATORS_ONLY
        saved = await adjust(platform, familiar="sí", bloquear="acelga", permitir="gitano")
        assert "acelga" not in saved.text
        lists = await platform.press(saved, "📋 Ver las palabras", player=MODERATOR)
        assert lists.discreet
        assert "acelga" in lists.text

        assert (await platform.press(earlier, "🔁")).text == REFUSALS[Reason.BLOCKED]
        assert (await platform.ask("bebida", tema="ron")).text == REFUSALS[Reason.ALCOHOL]
        await platform.ask("bebida", tema="gitanos")
        await platform.ask("bebida", COMMUNITY + 1, tema="acelgas")
    rules = HouseRules(family=True, blocked=["acelga"], allowed=["gitano"])
    assert [order.house for [order] in stage.batches] == [HouseRules(), rules, HouseRules()]
    assert query("SELECT count(*) FROM requests WHERE asked LIKE '%house%'") == [(0,)]


async def test_a_flooding_player_spends_only_their_own_quota(bot, platform):
    clock = Clock()
    async with bot(platform, clock=clock):
        await adjust(platform, cupo_jugador=2, cupo_chat=3)
        drink, *flood = [await platform.ask("bebida") for _ in range(5)]
        assert [shown.text for shown in flood[1:]] == [spanish.faults.PLAYER_QUOTA] * 3
        assert (await platform.press(drink, "🔁")).text == spanish.faults.PLAYER_QUOTA
        assert (await platform.ask("bebida", player=PLAYER + 1)).buttons
        assert (await platform.ask("bebida", player=PLAYER + 2)).text == spanish.faults.CHAT_QUOTA
        assert (await platform.ask("bebida", COMMUNITY + 1)).buttons
        clock.ahead = 61
        assert (await platform.ask("bebida")).buttons


def test_a_throttle_forgets_the_idle():
    clock = Clock()
    throttle = Throttle(60, clock)
    for player in range(1000):
        clock.ahead = player
        assert throttle.admit({player: 1})
    assert len(throttle._times) <= 61


def adjusted(typed, **before):
    return apply(read_named(typed, OPTIONS), House(**before))


@pytest.mark.parametrize(
    ("typed", "before", "after"),
    [
        ("FAMILIAR si", {}, {"family": True}),
        ("cupo_chat = 5, denuncias:1", {}, {"chat_quota": 5, "reports_to_hide": 1}),
        ("bloquear: vino negro, Nabo, nabo", {}, {"blocked": ["vino negro", "nabo"]}),
        (
            "bloquear col «ajo negro» familiar:no",
            {"family": True},
            {"blocked": ["col", "ajo negro"]},
        ),
        ("permitir:TE", {"blocked": ["té", "col"]}, {"blocked": ["col"], "allowed": ["TE"]}),
        ("quitar:col", {"allowed": ["col"]}, {}),
        ("restablecer:limites", {"chat_quota": 1, "desk": 4}, {"desk": 4}),
    ],
)
def test_typed_settings(typed, before, after):
    assert adjusted(typed, **before) == House(**after)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("familiar", "Falta el valor"),
        ("familiar:quizá", "sí o no"),
        ("familiar:sí familiar:no", "dos valores"),
        ("cupo_chat:0", "del 1 al 300"),
        ("color:azul", "No conozco la opción «color»"),
        ("¿qué?", "No conozco la opción"),
        ("bloquear:123", "alguna letra"),
        ("quitar:col", "«col» no está"),
        ("bloquear:col", "hasta 200 palabras"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(typed, cause):
    with pytest.raises(RefusalError, match=cause):
        adjusted(typed, blocked=[f"a{number}" for number in range(200)])


PIECES = [option.name for option in OPTIONS if not option.is_channel] + [*':=", 3²', "sí"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_input_gives_settings_or_a_refusal(typed):
    try:
        house = adjusted(typed)
    except RefusalError:
        return
    assert House.model_validate_json(house.model_dump_json()) == house


@pytest.mark.parametrize("label", ["⭐", "🚩"])
async def test_a_button_that_asks_which_cannot_flood_a_group(bot, telegram, label):
    async with bot(telegram):
        await adjust(telegram, cupo_chat=1)
        drinks = await telegram.ask("bebidas", cantidad=6)
        *pickers, last = [await telegram.press(drinks, label) for _ in range(13)]
    assert all(picker.buttons for picker in pickers)
    assert last.text == spanish.faults.PLAYER_QUOTA
