"""Hashable stand-ins for lists, sets and dicts, which remember what they were."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from nbgames._checks import shown

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_ATOMS = frozenset({int, bool, str, float, type(None)})


class FrozenMap(Mapping[_Key, _Value]):
    """A read-only mapping that can be hashed and pickled, and that shows as a dict."""

    def __init__(self, items: Mapping[_Key, _Value]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: _Key) -> _Value:
        return self._items[key]

    def __contains__(self, key: object) -> bool:
        return key in self._items

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


class _List(tuple[Any, ...]):
    __slots__ = ()


class _Set(frozenset[Any]):
    __slots__ = ()

    def __repr__(self) -> str:
        return f"{{{', '.join(sorted(map(repr, self)))}}}" if self else "set()"


def freeze(value: Any, name: str) -> Any:
    """A hashable copy of a value. `name` is what to call it if there can be none."""
    kind = type(value)
    if kind in _ATOMS:
        return value
    if kind is list or kind is tuple:
        return (_List if kind is list else tuple)([freeze(item, name) for item in value])
    if kind is set:
        return _Set(value)
    if isinstance(value, dict):
        return FrozenMap({key: freeze(item, name) for key, item in value.items()})
    try:
        hash(value)
    except TypeError:
        raise TypeError(
            f"{name} holds {shown(value)}, which a game cannot keep."
            " Use numbers, words, and lists, tuples, sets or dicts of them."
        ) from None
    return value


def thaw(value: Any) -> Any:
    """A fresh copy of what was frozen, which may be changed."""
    kind = type(value)
    if kind is _List or kind is tuple:
        return (list if kind is _List else tuple)([thaw(item) for item in value])
    if kind is _Set:
        return set(value)
    if kind is FrozenMap:
        return {key: thaw(item) for key, item in value.items()}
    return value
