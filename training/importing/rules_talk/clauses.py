"""Cuts the clauses that hold rules out of a sentence. In doubt, the whole sentence goes."""

import re
from dataclasses import dataclass

from training.importing.rules_talk.jargon import NAMED_ABILITY, ROLL_RESULT, RULE, pattern

_JOINT = pattern(
    rf"(,? (?:y|e|pero|aunque|and|but) (?!{NAMED_ABILITY})|, (?!{NAMED_ABILITY})"
    r"|[;:] | ?[\u2013—] ?| - )"
)
_GRANTING = pattern(
    r"""\b(?:(?:te|le|les|se) )?(?:puede[sn]? |may |can |a veces )?(?:
(?:otorg|d|gan|recuper|cur|restaur|caus|proporcion|sum|rest|aument|provoc|aport)(?:a[sn]?|ar(?:á[sn]?)?|ando)
|(?:conced|obtien|recib|sufr|pierd|inflig|impon|tien|hac|reduc|devuelv|confier|añad|deb|exig|requier)
(?:e[sn]?|[ei]r(?:á[sn]?)?|iendo)
|(?:grant|give|gain|heal|restore|regain|recover|deal|take|get|lose|suffer|cause|add|provide|impose)s?
|granting|giving|dealing|healing|restoring|has|have|must)\b"""
)
# A clause that starts so is no sentence by itself.
_DEPENDENT = pattern(
    r"""[¡¿]?(?:quien(?:es)?|si|al|cuando|mientras|durante|tras|después|antes|además|también|para|por
|en|con|a cambio|sin embargo|aunque|una vez|cada|cualquier\w*|tod[oa]s?|aquel\w*
|(?:el|la|los|las) que
|if|when|while|after|before|for|on|upon|once|in|with|also|however|anyone|whoever|those|each|any)\b
|(?:\w+ ){1,2}(?:que|who|that) (?:l[oa]s? )?(?:beb|tom|prueb|com|toqu|drink|eat|touch)"""
)
_OWN_SUBJECT = pattern(r"(?:el|la|los|las|sus?|tus?|est[aeo]s?|the|their|your?|its?|they|this) ")
_OBJECT = pattern(r"(?:un|una|unos|unas|much[oa]s?|ciert[oa]|an?|some) |\w+(?:ción|ncia|dad)\b")
_ATTACHED = pattern(r"(?:que|lo que|lo cual|o|u|así que|por lo que|which|or|so) ")
_RELATIVE = pattern(r"(?:^| )(?:lo que|por lo que|así que|que|which|that) ")
_PREPOSITION = pattern(r" (?:con|a cambio de|para|with)(?: \w+){0,3} $")
_COMPLETE = pattern(r"(?:\w+ ){3,}(?:de|en|of|in) (?!l[ao]s? |el |una? |the |su |tu )\w{4,} ")
_MIN_MAIN_WORDS = 2
_REPORTING = pattern(r"\b(?:dicen?|cuentan?|aseguran?|juran?|creen?|parece|said|says?)$")


@dataclass
class _Clause:
    joint: str
    text: str


def without_rules_clauses(sentence: str) -> str:
    if not RULE.search(sentence):
        return sentence
    if re.search(ROLL_RESULT, sentence, re.IGNORECASE):
        return ""
    parts = _JOINT.split(sentence.rstrip(".!?"))
    pending = [_Clause(*pair) for pair in zip(["", *parts[1::2]], parts[::2], strict=True)]
    kept: list[_Clause] = []
    while pending:
        clause = pending.pop(0)
        if rule := RULE.search(clause.text):
            _cut(clause, rule.start(), kept, pending)
        else:
            kept.append(clause)
    text = "".join(c.joint + c.text for c in kept).removeprefix(kept[0].joint if kept else "")
    if len(text.split()) < _MIN_MAIN_WORDS or RULE.search(text):
        return ""
    return text + ("!" if text.startswith("¡") else "?" if text.startswith("¿") else ".")


def _cut(clause: _Clause, rule_start: int, kept: list[_Clause], pending: list[_Clause]) -> None:
    """Remove the clause, keep what stands without it, and hand its subject to what follows."""
    head = clause.text[:rule_start]
    verbs = list(_GRANTING.finditer(head))
    subject, verb = (head[: verbs[-1].start()], verbs[-1][0]) if verbs else ("", "")
    if subject and _is_half_a_subject(clause, subject, kept):
        earlier = kept.pop()
        clause.joint, subject = earlier.joint, earlier.text + clause.joint + subject
    while pending and (_ATTACHED.match(pending[0].text) or _is_bare_rule(pending[0])):
        pending.pop(0)
    following = pending[0] if pending else None
    is_coordinated = following is not None and following.joint.strip() not in (";", ":")
    if following and not verb and not kept and _DEPENDENT.match(head) and following.joint == ", ":
        pending.clear()  # the rule was the condition for the rest
    elif following and verb and is_coordinated and not _starts_afresh(following.text):
        carried = f"{subject}{verb} " if _OBJECT.match(following.text) else subject
        following.text = carried + following.text
        following.joint = clause.joint if carried or clause.joint != ", " else following.joint
    elif main := _main_clause(subject if verb else head, verb):
        kept.append(_Clause(clause.joint, main))
    elif following and not (kept and clause.joint.strip() not in (",", ":")):
        following.joint = clause.joint
    elif not following:
        _drop_introduction(clause, kept)


def _is_half_a_subject(clause: _Clause, subject: str, kept: list[_Clause]) -> bool:
    """As "espesa" in "esta cerveza negra y espesa otorga"."""
    is_joined = bool(kept) and clause.joint.strip() in ("y", "e", "and")
    is_clitic = re.match(r"l[oa]s? \w+ $", subject) and kept and _DEPENDENT.match(kept[-1].text)
    return is_joined and bool(is_clitic or not _starts_afresh(subject))


def _is_bare_rule(clause: _Clause) -> bool:
    """As the second half of "otorga +2 a Fuerza y -1 a Destreza"."""
    rule = RULE.search(clause.text)
    return (
        rule is not None
        and not _GRANTING.search(clause.text, 0, rule.start())
        and (len(clause.text[: rule.start()].split()) < 3)
    )


def _starts_afresh(text: str) -> bool:
    return bool(_OWN_SUBJECT.match(text) or _DEPENDENT.match(text))


def _main_clause(head: str, verb: str) -> str:
    """What the rule hung from, as "cerveza negra" in "cerveza negra que otorga"; else nothing."""
    if _DEPENDENT.match(head):
        return ""
    if verb.endswith(("ndo", "ing")):
        return head.strip()
    if not verb and _COMPLETE.fullmatch(head):
        return head.strip()
    link = _RELATIVE.search(head) if verb else _PREPOSITION.search(head)
    main = head[: link.start()] if link else ""
    if _REPORTING.search(main) or len(main.split()) < _MIN_MAIN_WORDS:
        return ""
    return re.sub(r"\bso\b", "very", re.sub(r"\btan\b", "muy", main))


def _drop_introduction(clause: _Clause, kept: list[_Clause]) -> None:
    """As "si lo bebes" or "efecto", which only led up to the rule."""
    joint = clause.joint.strip()
    if joint == ":" and kept and len(kept[-1].text.split()) <= _MIN_MAIN_WORDS:
        kept.pop()
    elif joint in (",", ":"):
        starts = (at for at, earlier in enumerate(kept) if at == 0 or earlier.joint != " y ")
        opening = next((at for at in starts if _DEPENDENT.match(kept[at].text)), len(kept))
        if not any(c.joint == ", " and not _DEPENDENT.match(c.text) for c in kept[opening + 1 :]):
            del kept[opening:]
