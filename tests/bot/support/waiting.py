import asyncio

import psutil

# Far longer than anything takes, so that a loaded machine fails no test.
PATIENCE = 90
POLL_SECONDS = 0.005


async def until(condition):
    """Wait for `condition()` to be true, and return its value."""
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):  # noqa: ASYNC110 (it may hang on another process)
            await asyncio.sleep(POLL_SECONDS)
    return value


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
