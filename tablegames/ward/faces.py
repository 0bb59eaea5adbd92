"""The patient's face (W2): one of ours, or a drawing. No rule depends on it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

StockFace = Literal[
    "bandage", "curls", "granny", "scarf", "beard", "monarch", "knight", "troll",
    "dragon", "frog", "cat", "cyclops", "minotaur", "robot", "alien", "astronaut",
]  # fmt: skip
STOCK_FACES: tuple[StockFace, ...] = get_args(StockFace)

WEBP = "data:image/webp;base64,"
MAX_DRAWING_BYTES = 6000
Drawing = Annotated[
    str,
    Meta(max_length=len(WEBP) + MAX_DRAWING_BYTES * 4 // 3, extra={"words": True}),
]
"""The address of a small picture. Like `Words`, a teacher can take it out of the log."""

MAX_FACES = 10
"""In a case, so that its save stays small."""
