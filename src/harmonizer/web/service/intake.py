"""Make uploads wait under load, so that pages stay quick."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

AT_ONCE = 3
PATIENCE_SECONDS = 2.0
QUIET_SECONDS = 0.15


class Intake:
    """Delays reading an upload until a lull in read requests, since reading holds the interpreter lock."""

    def __init__(self) -> None:
        self._door, self._places = threading.Lock(), threading.Semaphore(AT_ONCE)
        self._busy: set[object] = set()
        self._last_busy = 0.0

    @contextmanager
    def busy(self) -> Iterator[None]:
        self._busy.add(work := object())
        try:
            yield
        finally:
            self._last_busy = time.monotonic()
            self._busy.remove(work)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for a free place and a lull. If no lull comes, as during a large upload, start anyway."""
        with self._places, ExitStack() as stack:
            with self._door:
                deadline = time.monotonic() + PATIENCE_SECONDS
                while not self._is_quiet() and time.monotonic() < deadline:
                    time.sleep(QUIET_SECONDS / 5)
                stack.enter_context(self.busy())
            yield

    def _is_quiet(self) -> bool:
        return not self._busy and time.monotonic() - self._last_busy > QUIET_SECONDS
