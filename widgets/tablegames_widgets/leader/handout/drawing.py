"""What all of the handout's templates are given."""

from markupsafe import Markup

from tablegames.engine.shares import interval, per_cent
from tablegames.leader import COLOURS

from ...boards import render


def draw(page: str, **context: object) -> Markup:
    shared = {"COLOURS": COLOURS, "interval": interval, "per_cent": per_cent}
    return render(f"leader/handout/{page}.html", **shared, **context)
