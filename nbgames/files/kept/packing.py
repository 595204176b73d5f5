"""Long rows of whole numbers as short text, so that a snapshot stays small."""

import base64
import struct
import zlib
from collections.abc import Sequence


def packed(numbers: Sequence[int]) -> str:
    """`B` for bytes or `I` for 32 bits, little end first; then those, deflated, in base 64."""
    if max(numbers, default=0) < 256:
        kind, raw = "B", bytes(numbers)
    else:
        kind, raw = "I", struct.pack(f"<{len(numbers)}I", *numbers)
    return kind + base64.b64encode(zlib.compress(raw, 1)).decode()


def unpacked(text: str) -> tuple[int, ...]:
    """The numbers that `packed` was given."""
    raw = zlib.decompress(base64.b64decode(text[1:]))
    return tuple(raw) if text[0] == "B" else struct.unpack(f"<{len(raw) // 4}I", raw)
