"""/revisar, and the buttons on a moderator's card."""

from dataclasses import dataclass, replace
from functools import partial

from bot.commands import case_card
from bot.commands.definition import Command, Feature, Option, discreetly
from bot.commands.named import read_lone, read_value
from bot.commands.rights import Rights
from bot.courier import Courier
from bot.errors import RefusalError
from bot.messages import Answer, Arguments, Caller, Community, Reply
from bot.spanish import faults, review
from bot.store.cases import Case, Cases, Decision
from bot.store.houses import Houses
from bot.store.posts import CARD_VIEW, live_card

LIST = Option(review.LIST, review.LIST_SUMMARY, choices=(review.PENDING, review.DECIDED))


@dataclass(frozen=True)
class Reviewer:
    cases: Cases
    houses: Houses
    rights: Rights
    courier: Courier

    def feature(self) -> Feature:
        buttons = {
            review.APPROVE: discreetly(partial(self._decide, Decision.APPROVED), in_place=True),
            review.REMOVE: discreetly(partial(self._decide, Decision.REMOVED), in_place=True),
            review.UNDO: discreetly(self._undo, in_place=True),
            review.NEXT: discreetly(self._next),
            review.EARLIER: discreetly(self._earlier),
        }
        command = Command(review.COMMAND, review.SUMMARY, self._review, (LIST,))
        return Feature([command], buttons, {CARD_VIEW: self._redraw})

    def _review(self, caller: Caller, arguments: Arguments) -> Answer:
        typed = read_lone(arguments, LIST)
        wanted = typed and read_value(LIST, typed)
        return Answer(partial(self._open, caller, wanted == review.DECIDED), discreet=True)

    async def _open(self, caller: Caller, decided: bool) -> Reply:
        """In a moderators' chat, the queue is also that of each community that it serves."""
        here = [*self.houses.served_by(caller.community), caller.community]
        own = [community for community in here if await self.rights.moderates(caller, community)]
        if not own:
            raise RefusalError(review.MODERATORS_ONLY)
        find = self.cases.decided if decided else self.cases.pending
        for community in own:
            if found := await find(community, limit=1):
                return await self._show_in_queue(caller, found[0])
        return Reply(review.NONE_DECIDED if decided else review.NONE_PENDING)

    async def _next(self, caller: Caller, text_id: int) -> Reply:
        community = (await self._authorise(caller, await self.cases.find(text_id))).community
        found = await self.cases.pending(community, limit=1, after=text_id)
        found = found or await self.cases.pending(community, limit=1)
        return await self._show_in_queue(caller, found[0]) if found else Reply(review.NONE_PENDING)

    async def _earlier(self, caller: Caller, verdict_id: int) -> Reply:
        case = await self._authorise(caller, await self.cases.find_by_verdict(verdict_id))
        found = await self.cases.decided(case.community, limit=1, before=verdict_id)
        return await self._show_in_queue(caller, found[0]) if found else Reply(review.NONE_DECIDED)

    async def _decide(self, decision: Decision, caller: Caller, text_id: int) -> Reply:
        await self._authorise(caller, await self.cases.find(text_id))
        done = review.APPROVED if decision is Decision.APPROVED else review.REMOVED
        is_first = await self.cases.decide(caller, text_id, decision)
        return await self._show_outcome(caller, text_id, done if is_first else review.TOO_LATE)

    async def _undo(self, caller: Caller, verdict_id: int) -> Reply:
        case = await self._authorise(caller, await self.cases.find_by_verdict(verdict_id))
        outcome = review.UNDONE if await self.cases.undo(caller, verdict_id) else review.NOT_UNDONE
        return await self._show_outcome(caller, case.text_id, outcome)

    async def _authorise(self, caller: Caller, case: Case | None) -> Case:
        """A card is pressed in its community, at that community's desk, or in a private chat."""
        if case is None or not (
            caller.community == case.community or caller.is_alone or self._is_at_desk(caller, case)
        ):
            raise RefusalError(faults.UNKNOWN_BUTTON)
        await self.rights.require(caller, case.community)
        return case

    def _is_at_desk(self, caller: Caller, case: Case) -> bool:
        desk = self.houses.of(case.community).desk
        return desk is not None and caller.community == Community(case.community.platform, desk)

    async def _show_outcome(self, caller: Caller, text_id: int, outcome: str) -> Reply:
        self.courier.wake()
        case = await self.cases.find(text_id)
        return self._show(caller, case, outcome) if case else Reply(outcome)

    async def _show_in_queue(self, caller: Caller, case: Case) -> Reply:
        count = await self.cases.count_pending(case.community)
        card = self._show(caller, case, review.WAITING.format(count=count))
        return replace(card, live=live_card(case.text_id))

    def _show(self, caller: Caller, case: Case, text: str) -> Reply:
        return replace(case_card.draw(case), text=text, private=not self._is_at_desk(caller, case))

    async def _redraw(self, _: Community, text_id: int) -> Reply:
        case = await self.cases.find(text_id)
        return case_card.draw(case) if case else case_card.ERASED
