"""What a command came with: its own document, or the message that it replies to."""

from functools import partial

from telegram import Document, Message
from telegram.error import TelegramError

from bot import spanish
from bot.errors import RefusalError
from bot.messages import Attachment


def find_attachment(message: Message, arguments: str) -> Attachment | None:
    quoted = message.reply_to_message
    if document := message.document or (quoted.document if quoted else None):
        return Attachment(document.file_size or 0, partial(_download, document))
    if quoted and quoted.text and not arguments.strip():
        return Attachment.of(quoted.text)
    return None


async def _download(document: Document) -> bytes:
    try:
        return bytes(await (await document.get_file()).download_as_bytearray())
    except TelegramError:
        raise RefusalError(spanish.recap.UNREADABLE) from None
