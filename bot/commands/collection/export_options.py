"""What may follow /exportar: a format and a subject, in either order."""

import re

from bot.commands.collection.options import after_campaign, unquoted
from bot.commands.definition import Option
from bot.commands.guessing import bad_choice
from bot.commands.options import clean
from bot.exports import Format
from bot.messages import Arguments
from bot.spanish import exports as words
from model.words import fold

FORMAT = Option(words.FORMAT, words.FORMAT_SUMMARY, choices=tuple(Format))
SUBJECT = Option(words.SUBJECT, words.SUBJECT_SUMMARY, has_suggestions=True)
OPTIONS = (FORMAT, SUBJECT)

FORMATS = {str(form): form for form in Format} | {
    word: Format(form) for word, form in words.FORMAT_WORDS.items()
}
_ANY_FORMAT = "|".join(FORMATS)
# Without its name, a format must come first or last: any word may be in a campaign's name.
_FORMAT = re.compile(
    rf"(?:\b(?:{words.BEFORE_FORMAT}) )?"
    rf"(?:\b{words.FORMAT}(?: ?[:=] ?| )(\S+)|^({_ANY_FORMAT})\b|\b({_ANY_FORMAT})$)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(rf"^(?:{words.SUBJECT}|{words.COLLECTION})(?: ?[:=] ?| )", re.IGNORECASE)
_EVERYTHING = re.compile(f"{words.EVERYTHING}|{words.COLLECTION}", re.IGNORECASE)


def read_export(arguments: Arguments) -> tuple[Format, str]:
    """The subject is empty for the open campaign. Raises RefusalError."""
    if isinstance(arguments, str):
        line = clean(arguments)
        found = _FORMAT.search(line)
        typed = "".join(found.groups("")) if found else ""
        subject = _LEAD_IN.sub("", _FORMAT.sub("", line, count=1).strip(" ,"))
    else:
        typed, subject = (clean(arguments.get(option.name, "")) for option in OPTIONS)
    if not (form := FORMATS.get(fold(typed or Format.MARKDOWN))):
        raise bad_choice(FORMAT, typed)
    if _EVERYTHING.fullmatch(subject):
        return form, words.EVERYTHING
    campaign = after_campaign(subject)
    return form, unquoted(subject) if campaign is None else campaign
