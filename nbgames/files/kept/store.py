"""Records on a shelf, within limits. What it cannot read, it never removes."""

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from nbgames.files.kept.records import Key, Record, parse_record
from nbgames.files.kept.shelves import Shelf

#: How long a visit is kept after its last change: a school year and its holidays.
DAYS = 400
#: The most that one widget keeps, in bytes.
LARGEST = 4_000_000


class Store:
    """What could not be written is held in memory, so that it lasts as long as the kernel."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._sizes: dict[Key, int] = {}
        self._read: dict[Key, Record | None] = {}
        self._unwritten: dict[Key, Record] = {}

    def look(self) -> None:
        """Notice what other kernels have written and removed."""
        with suppress(OSError):
            found = self._shelf.sizes().items()
            sizes = {key: size for text, size in found if (key := Key.of(text))}
            self._read = {k: r for k, r in self._read.items() if sizes.get(k) == self._sizes.get(k)}
            self._sizes = sizes

    def listed(self, visit: str = "") -> list[Key]:
        """Every key, or those of one visit."""
        keys = [*self._sizes, *self._unwritten]
        return list(dict.fromkeys([key for key in keys if key.visit == visit] if visit else keys))

    def get(self, key: Key, *, afresh: bool = False) -> Record | None:
        """The record; None if it is gone, is damaged, or comes from a newer nbgames."""
        if key in self._unwritten:
            return self._unwritten[key]
        if afresh or key not in self._read:
            self._read[key] = None
            with suppress(OSError, ValueError, RecursionError):
                if self._sizes.get(key, 0) <= 2 * LARGEST:
                    self._read[key] = parse_record(key, self._shelf.read(str(key)) or "")
        return self._read[key]

    def put(self, record: Record) -> None:
        """Write a record, or raise an OSError that says why not."""
        key, text = record.key, record.text()
        self._unwritten[key] = record
        if len(text) > LARGEST:
            raise OSError(f"it is over {LARGEST // 10**6} MB")
        self._shelf.write(str(key), text)
        self._sizes[key], self._read[key] = len(text), self._unwritten.pop(key)

    def remove(self, key: Key) -> None:
        if key in self._sizes:
            self._shelf.remove(str(key))
        for known in (self._sizes, self._read, self._unwritten):
            known.pop(key, None)

    def tidy(self) -> None:
        """Remove the visits that are too old; then the oldest, until the rest have room."""
        visits: dict[str, list[Key]] = defaultdict(list)
        for key in self._sizes:
            visits[key.visit].append(key)
        oldest, excess = time.time() - DAYS * 86_400, sum(self._sizes.values()) - self._shelf.room
        suspects = [keys for keys in visits.values() if excess > 0 or keys[0].began < oldest]
        for keys in sorted(suspects, key=self._last_used):
            if excess <= 0 and self._last_used(keys) >= oldest:
                break
            for key in filter(self.get, keys):
                excess -= self._sizes[key]
                with suppress(OSError):
                    self.remove(key)

    def _last_used(self, keys: Iterable[Key]) -> float:
        return max(max(k.began, record.when if (record := self.get(k)) else 0) for k in keys)
