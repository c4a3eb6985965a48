"""The buttons 👍 and 👎."""

from bot import spanish
from bot.commands.definition import ButtonHandler
from bot.errors import RefusalError
from bot.messages import Action, Answer, Caller, Reply
from bot.store.ledger import Ledger, Vote


def vote_buttons(ledger: Ledger) -> dict[Action, ButtonHandler]:
    def handler(action: Action, vote: Vote) -> ButtonHandler:
        def handle(caller: Caller, text_id: int) -> Answer:
            async def make() -> Reply:
                name = await ledger.vote(caller, text_id, vote)
                if name is None:
                    raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
                return Reply(spanish.orders.VOTE_SAVED.format(emoji=action.emoji, name=name))

            return Answer(make, discreet=True)

        return handle

    return {
        spanish.orders.LIKE: handler(spanish.orders.LIKE, 1),
        spanish.orders.DISLIKE: handler(spanish.orders.DISLIKE, -1),
    }
