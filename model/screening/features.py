"""What the classifier sees of a passage.

Senses stand in for words, so what is learnt of one group or insult holds for all the others. Each
is marked as negated or reported, which is what sets counter-speech apart from abuse.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from model.screening.passages import NAME_CALLING, TARGETS, Passage, Term
from model.words import ngrams

HOSTILE = frozenset({"hate", "insult", "vermin", "violence", "harm", "expel", "swear"})
_FRIENDLY = frozenset({"love", "praise", "worth", "rights"})
_NEGATION_REACH = 9
_PAIR_REACH = 4
_CLAUSE_BREAK = re.compile(r"[,;:]")
_QUOTE = re.compile(r"[\"«»“”]")


@dataclass(frozen=True)
class _Use:
    term: Term
    negated: bool
    reported: bool
    quoted: bool

    @property
    def name(self) -> str:
        return "target" if self.term.sense in TARGETS else self.term.sense or self.term.word

    @property
    def stance(self) -> str:
        if self.name not in HOSTILE | _FRIENDLY:
            return self.name
        against = (self.name in HOSTILE) != self.negated
        return "reported " * self.reported + ("against" if against else "for")


def features(passage: Passage) -> set[str]:
    uses = list(_uses(passage))
    marked = [use for use in uses if use.term.sense]
    stances = [use.stance for use in marked if use.name != "the"]
    found = {f"stance {stance}" for stance in stances}
    drift = sorted({"against", "for", "censure"}.intersection(stances))
    found.add(f"stances {drift}")
    for at, stance in enumerate(stances):
        found.update(f"{stance} > {later}" for later in stances[at + 1 : at + 1 + _PAIR_REACH])
    found.update(f"{one} & {other}" for one, other in combinations(sorted(set(stances)), 2))
    for use in marked:
        found.add(f"sense {use.term.sense} negated={use.negated} reported={use.reported}")
        found.add(f"sense {use.name} quoted={use.quoted}")
        if use.name == "target":
            number = "plural" if use.term.word.endswith("s") else "singular"
            found |= {f"target {use.term.sense} {number}", f"target {number} {drift}"}
        if use.term.sense in NAME_CALLING:
            found.update(f"{use.term.sense} & {stance}" for stance in stances)
    found.update(f"word {use.term.word}" for use in uses if use.name != "target")
    names = ["^", *(use.name for use in uses), "$"]
    found.update(f"words {gram}" for size in (2, 3) for gram in ngrams(names, size))
    return found


def _uses(passage: Passage) -> Iterator[_Use]:
    quoted = False
    for sentence in passage:
        negation, said, asking = 0, False, False
        for term in sentence:
            quoted ^= len(_QUOTE.findall(term.gap)) % 2 == 1
            asking = "¿" in term.gap or (asking and term.word != "que")
            if _CLAUSE_BREAK.search(term.gap) or term.sense in ("but", "obvious"):
                negation = 0
            yield _Use(term, negation > 0, said or quoted, quoted)
            said |= term.sense == "say"
            # Opening a question, a negation asks for agreement: «¿No son...?»
            negation = _NEGATION_REACH if term.sense == "not" and not asking else negation - 1
