"""Turns a request into a plan: an idea that suits the themes, and a fitting role for each."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random

from model.casting import cast_themes
from model.orders import Tone
from model.plan import Plan
from model.vocabulary import Idea, Kind, Noun, Themes, Vocabulary


class Planner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.kinds = {kind.name: kind for kind in vocabulary.kinds}
        self._by_word = {noun.singular: noun for noun in vocabulary.nouns}
        self._common: dict[str, list[Noun]] = defaultdict(list)
        for noun in vocabulary.nouns:
            for role in noun.common:
                self._common[role].append(noun)
        self._ideas: dict[tuple[str, Tone | None], list[Idea]] = defaultdict(list)
        for idea in vocabulary.ideas:
            self._ideas[idea.kind, idea.tone].append(idea)
            self._ideas[idea.kind, None].append(idea)

    def choose_idea(
        self, kind: str, tone: Tone | None, themes: Themes, rng: Random, used: Collection[str] = ()
    ) -> Idea:
        """Draw an idea, the likelier the closer it is to the themes, and unused if any is."""
        if not (ideas := self._ideas[kind, tone]):
            raise ValueError(f"This model knows no idea for a {kind} in the tone {tone}")
        base = _themed_base(self.kinds[kind], themes)
        if base:
            ideas = [idea for idea in ideas if idea.suits(base)] or ideas
        if used:
            ideas = [idea for idea in ideas if idea.cue not in used] or ideas
        others = [noun for noun in themes.nouns if noun != base]
        if not others:
            topics = {noun.topic for noun in themes.hints}
            if topics and (hinted := [idea for idea in ideas if idea.topic in topics]):
                return rng.choice(hinted)
            topical = [idea for idea in ideas if base and _is_about(idea, base)]
            return rng.choice(topical if rng.random() < _share(topical, 0.6) else ideas)
        noun = rng.choice(others)
        naming = [idea for idea in ideas if noun.singular in idea.mentions]
        leaving_room = [idea for idea in ideas if idea.role in noun.roles]
        topical = [idea for idea in ideas if _is_about(idea, noun)]
        for group, most in ((naming, 0.6), (leaving_room, 0.7), (topical, 0.9)):
            if rng.random() < _share(group, most):
                return rng.choice(group)
        return rng.choice(ideas)

    def plan(
        self,
        idea: Idea,
        themes: Themes,
        rng: Random,
        *,
        inventing: bool = False,
        used_bases: Collection[str] = (),
    ) -> Plan:
        """Dress an idea. When inventing, the plan keeps only the idea's setting."""
        kind = self.kinds[idea.kind]
        base = _themed_base(kind, themes) or self._draw_base(idea, themes.nouns, used_bases, rng)
        families = [role for role in base.roles if role in kind.families]
        family = next((name for name in families if name in idea.bases), families[0])
        plan = Plan(kind.name, idea.tone, family, {"base": base}, dict(themes.setting))
        plan.idea = None if inventing else idea
        cast_themes(plan, themes, kind.families[family], self._draw_site(idea, rng), rng)
        self._furnish(plan, idea, rng)
        return plan

    def _draw_base(
        self, idea: Idea, themes: Sequence[Noun], used: Collection[str], rng: Random
    ) -> Noun:
        families = self.kinds[idea.kind].families
        names = idea.bases or tuple(name for name in families if self._common[name])
        # A base that can take a theme as its ingredient is the best way to carry that theme.
        roles = {role for noun in themes for role in noun.roles}
        names = tuple(name for name in names if families.get(name) in roles) or names
        groups = (self._common[n] if n in families else [self._by_word[n]] for n in names)
        bases = [noun for group in groups for noun in group]
        return rng.choice([noun for noun in bases if noun.singular not in used] or bases)

    def _draw_site(self, idea: Idea, rng: Random) -> Noun:
        sites = [self._by_word[word] for word in self.kinds[idea.kind].sites]
        # The first two suit any idea; the others, only ideas on their topic.
        return rng.choice([site for site in sites if site.topic == idea.topic] or sites[:2])

    def _furnish(self, plan: Plan, idea: Idea, rng: Random) -> None:
        """Fill what the themes left open, more sparingly the more they already ask for."""
        if plan.idea and idea.role and idea.role not in plan.nouns:
            common = [noun for noun in self._common[idea.role] if noun != plan.nouns["base"]]
            topical = [noun for noun in common if noun.topic == idea.topic]
            plan.nouns[idea.role] = rng.choice(topical if len(topical) > 4 else common)
        ingredient_role = self.kinds[plan.kind].families[plan.family]
        if ingredient_role and rng.random() < 0.85:
            plan.nouns.setdefault("ingrediente", rng.choice(self._common[ingredient_role]))
        written = {"quien": idea.makers, "donde": idea.places}
        setting = {slot: rng.choice(phrases) for slot, phrases in written.items() if phrases}
        wanted = rng.choice((1, 1, 2) if plan.has_aside else (1, 2, 2))
        for slot in rng.sample(list(setting), len(setting)):
            if len(setting.keys() & plan.phrases) < wanted:
                plan.phrases.setdefault(slot, setting[slot])


def _themed_base(kind: Kind, themes: Themes) -> Noun | None:
    return next(filter(kind.has_base, themes.nouns), None)


def _is_about(idea: Idea, noun: Noun) -> bool:
    return idea.topic == noun.topic or noun.singular in idea.bases


def _share(group: Sequence[Idea], most: float) -> float:
    """How often to draw from a group: a small one seldom, or its ideas would soon repeat."""
    return min(most, len(group) / 12)
