"""Written strategies. This runs typed Python, so no board lists it and only a kernel shows it."""

import inspect
import re
from collections.abc import Callable, Mapping
from difflib import ndiff

from tablegames.engine import require
from tablegames.surgeon.contest import Outcome, PythonContest, RowsContest, play_python
from tablegames.surgeon.rows import as_python
from tablegames.surgeon.strategies import READY, Me
from tablegames.surgeon.written import MAX_CHARACTERS, MINE

from ... import site
from ...labs import Bench, Brief, Control, LabKind, Results, bots
from ..contest import STRATEGY_LAB
from ..contest.kind import RIVALS, picture, summary
from ..contest.screen import ContestLab
from .kept_text import KeptText

FACTS = {name: fact.__doc__ for name, fact in vars(Me).items() if isinstance(fact, property)}


class PythonLab(ContestLab[PythonContest]):
    """It starts from the rows, and what is in the box runs only when it is asked to.

    So a text that hangs the kernel cannot do so again whenever the page is opened.
    """

    template = "surgeon/lab/python.html"

    def __init__(self, built: Callable[[], RowsContest]) -> None:
        rows = built()
        start = PythonContest(
            rivals=rows.rivals, games=rows.games, seed=rows.seed, text=as_python(rows.rows)
        )
        super().__init__(Bench(_KIND, Brief(start)))
        self._built = built
        self._kept = KeptText(site.store())
        self.text = self._kept.text or start.text

    def context(self, results: Results[PythonContest, Outcome]) -> Mapping[str, object]:
        was_run = self.text == results.now.settings.text
        mistake = re.match(r"Line (\d+):", results.now.failure)
        return {
            **super().context(results),
            "text": self.text,
            "was_run": was_run,
            "faulty_line": int(mistake[1]) if mistake and was_run else 0,
            "others": self._kept.others,
            "clashed": self._kept.clashed,
            "facts": FACTS,
        }

    def do_write(self, text: str) -> None:
        fits = len(text) <= MAX_CHARACTERS
        require(fits, f"A strategy can be at most {MAX_CHARACTERS:,} characters.")
        if text != self.text:
            self._kept.write(text)
            self.text = text

    def do_run(self, text: str) -> None:
        self.do_write(text)
        self.bench.adjust(text=text)

    def do_copy(self, name: str = "") -> None:
        """A ready strategy, or else the rows."""
        if not name:
            return self.do_run(as_python(self._built().rows))
        require(name in READY, "There is no such strategy.")
        _def, _docstring, *body = inspect.getsource(READY[name]).splitlines(keepends=True)
        return self.do_run("".join([f"def {MINE}(me):\n", *body]))

    def do_go_back(self, number: int) -> None:
        self.do_run(self.text)  # What is in the box becomes a try, and so is not lost.
        super().do_go_back(number)
        self.do_write(self.bench.settings.text)

    def do_start_again(self) -> None:
        self.do_run(self.text)
        super().do_start_again()
        self.do_write(self.bench.settings.text)

    def do_open(self, key: str) -> None:
        self._kept.open(key)
        self.text = self._kept.text

    def do_delete(self, key: str) -> None:
        self._kept.delete(key)


def _changes(old: PythonContest, new: PythonContest) -> list[str]:
    lines = ndiff(old.text.splitlines(), new.text.splitlines())
    said = {"+": "Added", "-": "Removed"}
    return [f"{said[line[0]]}: {line[1:].strip()[:80]}" for line in lines if line[0] in said]


_KIND: LabKind[PythonContest, Outcome] = LabKind(
    name="written-strategy",
    title=STRATEGY_LAB.title,
    blurb="",
    game=STRATEGY_LAB.game,
    settings=PythonContest,
    briefs=lambda: (),
    controls=(
        Control("python", "Python", lambda each: each.text, changes=_changes),
        RIVALS,
        bots.GAMES,
        bots.SEED,
    ),
    sharpen=play_python,
    summary=summary,
    picture=picture,
    rows=lambda contest, outcome: bots.rate_rows("Player", outcome.standings.rates),
    screen=ContestLab,
)
