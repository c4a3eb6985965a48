"""The buttons 👍 and 👎."""

from dataclasses import replace
from functools import partial

from bot import spanish
from bot.commands.definition import Feature, discreetly
from bot.commands.privacy import OFFER
from bot.errors import RefusalError
from bot.messages import Action, Caller, Reply
from bot.store.consent import needs_opt_in
from bot.store.ledger import Ledger, Vote
from bot.store.rows import Status

VOTES: dict[Action, Vote] = {spanish.orders.LIKE: 1, spanish.orders.DISLIKE: -1}


def voting(ledger: Ledger) -> Feature:
    async def vote(action: Action, caller: Caller, text_id: int) -> Reply:
        ballot = await ledger.vote(caller, text_id, VOTES[action])
        if ballot is None:
            raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
        if ballot.status is not Status.SHOWN:
            raise RefusalError(spanish.orders.WITHDRAWN)
        saved = spanish.orders.VOTE_SAVED.format(emoji=action.emoji, name=ballot.name)
        is_owed_offer = ballot.is_first and needs_opt_in(caller.platform)
        return replace(OFFER, text=saved) if is_owed_offer else Reply(saved)

    return Feature(buttons={action: discreetly(partial(vote, action)) for action in VOTES})
