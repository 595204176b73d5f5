"""What a machine has learnt, as JSON and back. This is a stored format: see `base/kept.py`."""

from collections.abc import Mapping
from typing import Any

from nbgames.bots.matchbox_machine import Machine, new_box
from nbgames.files.kept.packing import packed, unpacked


def written(machine: Machine) -> dict[str, Any]:
    """For each box that was opened: its mark and cells, then its uses and its beads in order."""
    boxes = {
        mark + "".join(cell or "." for cell in cells): [machine.uses[mark, cells], *beads.values()]
        for (mark, cells), beads in machine.player.boxes.items()
    }
    return {"boxes": boxes, "results": packed(machine.results)}


def filled(kept: Mapping[str, Any], machine: Machine) -> Machine:
    """A new machine, given what another had learnt."""
    for text, (uses, *beads) in kept["boxes"].items():
        label = text[0], tuple(cell.strip(".") for cell in text[1:])
        machine.uses[label] = uses
        machine.player.boxes[label] = dict(zip(new_box(label), beads, strict=True))
    machine.results[:] = unpacked(kept["results"])
    return machine
