"""Every feature, with the parts that it works with."""

from collections.abc import Mapping
from random import Random

from bot import spanish
from bot.commands.best import Herald
from bot.commands.chatting import Chatter
from bot.commands.collection.browsing import Browser
from bot.commands.collection.curating import Curator
from bot.commands.collection.exporting import Exporter
from bot.commands.collection.keeping import keeping
from bot.commands.collection.shelves import Shelves
from bot.commands.definition import Feature
from bot.commands.describe import Describer
from bot.commands.house import Housekeeper
from bot.commands.menu import Chef
from bot.commands.printer import Printer
from bot.commands.privacy import COPIES_WITHIN_SECONDS, Privacy
from bot.commands.quotas import Quotas
from bot.commands.recap import Chronicler
from bot.commands.report import reporting
from bot.commands.reveal import revealing
from bot.commands.review import Reviewer
from bot.commands.rights import Rights
from bot.commands.themes import completing_themes
from bot.commands.vote import voting
from bot.commands.waiter import Waiter
from bot.courier import Courier
from bot.errors import FatalError
from bot.hosts import Host
from bot.messages import Platform
from bot.serving import Kitchen
from bot.settings import Settings
from bot.store.campaigns import Campaigns
from bot.store.cases import Cases
from bot.store.consent import Consent
from bot.store.docket import Docket
from bot.store.history import History
from bot.store.houses import Houses
from bot.store.keepsakes import Keepsakes
from bot.store.ledger import Ledger
from bot.store.personal import PersonalData
from bot.store.ranking import Ranking
from bot.store.rows import Footing
from bot.throttle import Throttle


def hire_staff(
    kitchen: Kitchen,
    store: Footing,
    houses: Houses,
    courier: Courier,
    hosts: Mapping[Platform, Host],
    settings: Settings,
) -> list[Feature]:
    """In the order in which /ayuda lists their commands."""
    _, _, clock = store
    ledger, docket, keepsakes = Ledger(*store), Docket(*store), Keepsakes(*store)
    rights = Rights(settings.taberna_moderators, hosts)
    quotas, copies = Quotas(houses, clock), Throttle(COPIES_WITHIN_SECONDS, clock)
    waiter = Waiter(kitchen, History(*store), houses, clock)
    describer = Describer(_offered(kitchen), waiter, ledger, docket, houses, quotas, courier)
    shelves = Shelves(Campaigns(*store), keepsakes)
    curator = Curator(shelves, kitchen, houses)
    rng = Random()
    return [
        describer.feature(),
        completing_themes(kitchen, houses),
        voting(ledger),
        revealing(ledger, waiter, quotas, hosts),
        Chef(kitchen, waiter, ledger, quotas, rights, rng).feature(),
        Printer(ledger, keepsakes, quotas).feature(),
        keeping(ledger, keepsakes, quotas),
        Browser(shelves, curator, rng).feature(),
        curator.feature(),
        Exporter(shelves, ledger, quotas).feature(),
        Herald(kitchen, Ranking(*store), houses, quotas).feature(),
        Chatter(kitchen, describer, ledger, houses, quotas, rng).feature(),
        Chronicler(kitchen, houses, quotas).feature(),
        reporting(ledger, docket, houses, quotas, courier, clock),
        Privacy(PersonalData(*store), Consent(*store), houses, courier, settings, copies).feature(),
        Reviewer(Cases(*store), houses, rights, courier).feature(),
        Housekeeper(houses, rights, hosts).feature(),
    ]


def _offered(kitchen: Kitchen) -> tuple[spanish.orders.Kind, ...]:
    """Of the kinds that the bot knows, those that the model knows too."""
    if kinds := tuple(kind for kind in spanish.orders.KINDS if kind.name in kitchen.kinds):
        return kinds
    raise FatalError(f"The bot has no command for the model's kinds: {', '.join(kitchen.kinds)}")
