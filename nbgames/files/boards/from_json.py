"""The snakes and ladders in JSON: our own saved boards, and the shapes that people write."""

import json
import re
from collections.abc import Collection

from nbgames._checks import as_whole, did_you_mean, listed, shown
from nbgames.files.boards.from_rows import (
    MAX_JUMPS,
    Entry,
    Found,
    column_role,
    kind_of,
    square,
    stated_kind,
    typed_jumps,
)
from nbgames.files.grids import keyword, whole
from nbgames.probability.die import Die

FORMAT = "nbgames board"
VERSION = 1
MAX_DEPTH = 8

_REMARKS = ("format", "version", "name", "title", "description", "comment", "notes", "author")
_TOKEN = re.compile(
    r"""(?P<text>"(?:[^"\\\n]|\\.)*+"?)|'(?P<single>[^'"\\\n]{0,200})'|(?P<remark>(?://|\#).*)"""
    r"""|(?P<word>[\w.+-]++)(?P<colon>\s*+:)?|(?P<last>,(?=\s*+[\]})]))|(?P<bracket>[\[\]{}()])"""
)


class _Object(list[tuple[str, object]]):
    """A JSON object as its pairs, since a dict would drop a key that is given twice."""


def is_json(text: str) -> bool:
    """Whether the text opens as JSON does, and not as a title in brackets."""
    return bool(re.match(r"""(?:\s|(?://|#).*+)*+(\{|\[\s*+([\[\]{("']|\d+\s*[,\]]|\Z))""", text))


def read_json(text: str, options: Collection[str]) -> Found:
    """Everything in the text. `options` are the names that the game takes."""
    found, top = Found(), _loaded(text)
    if not isinstance(top, _Object) or _is_jump(top):
        _collect([top] if isinstance(top, _Object) else top, "", None, found)
        return found
    _check_version(dict(top))
    plain, seen, listing = _Object(), set(), not top
    for written, value in top:
        key = {"size": "squares"}.get(keyword(written), keyword(written))
        if re.search(r"\d", key):
            plain.append((written, value))
            continue
        if key in seen:
            raise ValueError(f"key {shown(written)}: it is given twice.")
        seen.add(key)
        if kind_of(key) or key in ("jumps", "board"):
            _collect(value, f" of {shown(written)}", kind_of(key), found)
            listing = True
        elif key in options:
            number = whole(value) if isinstance(value, str) else None
            found.options[key] = _die(value) if key == "die" else number or value
        elif key not in _REMARKS:
            known = ["snakes", "ladders", *options]
            raise ValueError(
                f"key {shown(written)}: a board has {listed(known, 'and')}, and nothing else."
                + did_you_mean(key, known)
            )
    _collect(plain, "", None, found)
    if not (listing or plain):
        raise ValueError("at the top: there are no 'snakes' or 'ladders'.")
    return found


def _loaded(text: str) -> object:
    """The value, allowing what hands add: comments, a last comma, Python's quotes and tuples."""
    if sum(map(text.count, ",[{(")) > 8 * MAX_JUMPS:
        raise ValueError(f"all through: this is far more than {MAX_JUMPS:,} snakes and ladders.")
    depth = 0

    def mended(token: re.Match[str]) -> str:
        nonlocal depth
        if token["bracket"]:
            depth += 1 if token[0] in "[{(" else -1
            if depth > MAX_DEPTH:
                line = text.count("\n", 0, token.start()) + 1
                raise ValueError(f"line {line}: brackets are nested more than {MAX_DEPTH} deep.")
            return {"(": "[", ")": "]"}.get(token[0], token[0])
        if token["colon"]:
            return f'"{token["word"]}"{token["colon"]}'
        if token["single"] is not None:
            return f'"{token["single"]}"'
        return token["text"] or token["word"] or ""

    try:
        return json.loads(
            _TOKEN.sub(mended, text),
            object_pairs_hook=_Object,
            parse_int=lambda digits: int(digits) if len(digits) < 100 else digits,
        )
    except json.JSONDecodeError as error:
        cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it ends too soon. Was it cut short?" if cut else f"{error.msg.lower()}."
        raise ValueError(f"line {error.lineno}: this is not valid JSON: {cause}") from None


def _check_version(top: dict[str, object]) -> None:
    if "format" not in top:
        return
    if top["format"] != FORMAT:
        raise ValueError(
            f"key 'format': this is {shown(top['format'])}, not a board. "
            "A saved game opens with nb.load."
        )
    version = as_whole(top.get("version"))
    if version is None or version < 1:
        raise ValueError(f"key 'version': it must be {VERSION}, not {shown(top.get('version'))}.")
    if version > VERSION:
        raise ValueError(
            f"key 'version': this board is from a newer nbgames (format {version}, and this one "
            f"reads up to {VERSION}). Update nbgames to open it."
        )


def _is_jump(value: _Object) -> bool:
    roles = {column_role(key)[0] for key, _ in value[:50]}
    return "start" in roles and bool(roles & {"end", "length"})


def _collect(value: object, of: str, kind: str | None, found: Found) -> None:
    if not isinstance(value, list):
        raise ValueError(
            f'entry 1{of}: write squares as {{"4": 14}} or [[4, 14]], not {shown(value)}.'
        )
    if isinstance(value, _Object) and _is_jump(value):
        value = [value]
    for number, item in enumerate(value, 1):
        where = f"entry {number}{of}"
        typed = typed_jumps(where, item, kind) if isinstance(item, str) else None
        for entry in typed or [_entry(where, item, kind)]:
            found.add(entry)


def _entry(where: str, item: object, kind: str | None) -> Entry:
    parts: dict[str | None, object] = {}
    if isinstance(item, _Object) and len(item) == 1 and whole(item[0][0]) is not None:
        item = item[0]
    if isinstance(item, _Object):
        for key, value in item:
            role, implied = column_role(key)
            if role and role in parts:
                raise ValueError(f"{where}: the {role} is given twice.")
            parts[role], kind = value, kind or implied
    elif isinstance(item, list | tuple) and len(item) in (2, 3):
        rest = list(item)
        if len(rest) == 3:
            parts["type"] = rest.pop(0 if kind_of(str(rest[0])) else 2)
        parts["start"], parts["end"] = rest
    else:
        raise ValueError(f"{where}: {shown(item)} is not a pair of squares, such as [4, 14].")
    far = "length" in parts and "end" not in parts
    start, end, said = (_cell(parts.get(x)) for x in ("start", "length" if far else "end", "type"))
    stated = stated_kind(where, said)
    if stated and kind and stated != kind:
        raise ValueError(f"{where}: a {stated} is listed with the {kind}s.")
    return Entry(
        where, square(where, "start", start), square(where, "end", end), stated or kind, far
    )


def _cell(value: object) -> str:
    return "" if value is None else str(value).strip()


def _die(value: object) -> Die:
    """A number of sides, a list of faces, or an object of faces and their weights."""
    try:
        if (sides := as_whole(value)) is not None:
            return Die(sides)
        if isinstance(value, _Object):
            weights = {whole(face): as_whole(weight) for face, weight in value}
            sound = {face: n for face, n in weights.items() if face is not None and n is not None}
            if len(sound) == len(value):
                return Die(sound)
        elif isinstance(value, list) and None not in (faces := [as_whole(v) for v in value]):
            return Die(faces)
    except ValueError as error:
        raise ValueError(f"key 'die': {error}") from None
    raise ValueError(
        "key 'die': give the number of sides, a list of faces, or each face once with a whole "
        f'weight, such as {{"1": 1, "6": 3}}, not {shown(value)}.'
    )
