"""Running a coroutine in a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(coroutine):
    """On a thread of its own: after a browser test, Playwright's loop has this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
