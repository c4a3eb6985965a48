"""Gives each of a player's themes a part to play in a plan."""

from collections.abc import Sequence
from random import Random

from model.orders import JOKE
from model.plan import Plan
from model.vocabulary import ROLES, SETTING_SLOTS, Noun, Themes
from model.words import PARTICLES, WORD, join_up

# A sentence spent on a theme carries it better than a place named after it, but fails more often.
ASIDE_SHARE = 0.25


def cast_themes(
    plan: Plan, themes: Themes, ingredient_role: str | None, site: Noun, rng: Random
) -> None:
    """Whatever finds no part gives its name to the setting, which is `site` unless one was asked.

    An inn or a valley can be named after anything at all, so no theme is ever left out.
    """
    base = plan.nouns["base"]
    if traits := [t.feminine if base.feminine else t.masculine for t in themes.traits]:
        plan.phrases["rasgo"] = _listed(traits)
    namesakes = []
    for noun in themes.nouns:
        if noun == base or (plan.idea and noun.singular in plan.idea.mentions):
            continue
        slot = _free_slot(noun, plan, ingredient_role, rng)
        if slot == "quien":
            plan.phrases[slot] = noun.phrase(rng.choice(("los", "los", "un")))
        elif slot == "donde":
            plan.phrases[slot], site = noun.phrase("el"), noun
        elif slot:
            plan.nouns[slot] = noun
        else:
            namesakes.append(noun)
    if namesakes or themes.unknown:
        _name_setting(plan, site, namesakes, " ".join(themes.unknown))


def _free_slot(noun: Noun, plan: Plan, ingredient_role: str | None, rng: Random) -> str | None:
    roles = [role for role in noun.roles if role in ROLES and role not in plan.nouns]
    if plan.idea and plan.idea.role in roles:
        return plan.idea.role
    if ingredient_role in noun.roles and "ingrediente" not in plan.nouns:
        return "ingrediente"
    # In a joke, a place or a prop that the punch ignores would only mislead.
    if not roles or (plan.kind == JOKE and (roles[0] != "persona" or "quien" in plan.phrases)):
        return None
    if (slot := SETTING_SLOTS.get(roles[0])) and slot not in plan.phrases:
        return slot
    return roles[0] if not plan.has_aside and rng.random() < ASIDE_SHARE else None


def _name_setting(plan: Plan, site: Noun, namesakes: Sequence[Noun], unknown: str) -> None:
    plan.quoted = unknown
    owners = [_listed([noun.phrase("el") for noun in namesakes])] if namesakes else []
    plan.eponym = join_up(" ".join(f"de {_capitalised(o)}" for o in [*owners, unknown] if o))
    plan.phrases["donde"] = f"{site.phrase('el')} {plan.eponym}"


def _capitalised(phrase: str) -> str:
    return WORD.sub(lambda w: w[0] if w[0] in PARTICLES else w[0][0].upper() + w[0][1:], phrase)


def _listed(items: Sequence[str]) -> str:
    *others, last = items
    return join_up(f"{', '.join(others)} y {last}") if others else last
