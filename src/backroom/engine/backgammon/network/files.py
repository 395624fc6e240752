"""Networks on disk, as float16 safetensors, and which of the shipped ones plays which variant."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from backroom.core.errors import BadInput
from backroom.core.native.simd import WIDE, Weights
from backroom.engine.backgammon.network.layout import MOST_BLOCKS, Layers, pack

FORMAT = "backroom-network-1"
SHIPPED = Path(__file__).parents[1] / "weights"

_PREFIXES = ("", "specialist.")
_PLAYED_BY = {"tabard": "standard", "snake": "standard", "nackgammon": "standard", "portes": "standard"}


def family_of(variant_key: str) -> str:
    """Variants that differ only in set-up or scoring share a network."""
    return _PLAYED_BY.get(variant_key, variant_key)


def shipped_path(variant_key: str) -> Path:
    return SHIPPED / f"{family_of(variant_key)}.safetensors"


def read_networks(path: Path) -> tuple[list[Layers], dict[str, str]]:
    """The general network, then any specialist; and the notes on how they were made."""
    try:
        with safe_open(path, "np") as file:
            notes = dict(file.metadata() or {})
            if notes.get("format") != FORMAT:
                raise BadInput(f"{path} is not a Backroom network.")
            tensors = {"on_bar": np.zeros((2, WIDE)), **{name: file.get_tensor(name) for name in file.keys()}}  # noqa: SIM118
        networks = [
            Layers(*(tensors[prefix + name].astype(np.float32) for name in Layers._fields))
            for prefix in _PREFIXES[: 1 + (_PREFIXES[1] + "featured" in tensors)]
        ]
    except (OSError, SafetensorError, KeyError) as error:
        raise BadInput(f"{path} cannot be read as a network: {error}.") from None
    blocks = networks[0].blocks
    if not 0 < blocks <= MOST_BLOCKS or any([m.shape for m in layers] != Layers.shapes(blocks) for layers in networks):
        raise BadInput(f"The layers in {path} do not fit together.")
    return networks, notes


def write_networks(path: Path, networks: Sequence[Layers], notes: Mapping[str, str]) -> None:
    """Replaces the file in one step, so that a run cut short leaves the last whole network."""
    tensors = {
        prefix + name: np.ascontiguousarray(matrix, np.float16)  # safetensors garbles any other order
        for prefix, layers in zip(_PREFIXES, networks, strict=False)
        for name, matrix in layers._asdict().items()
    }
    unfinished = path.with_name(f"{path.name}.part")
    save_file(tensors, unfinished, {**notes, "format": FORMAT})
    unfinished.replace(path)


@cache
def packed_weights(path: Path) -> Weights:
    return pack(read_networks(path)[0])
