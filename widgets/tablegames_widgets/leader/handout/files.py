"""The handout as a rule file, and the chart as a spreadsheet."""

from tablegames.classroom import Classroom
from tablegames.leader import COLOURS
from tablegames.sheets import write_csv

from ...web import Download
from .trial import Handout, Trial
from .work import Work

_COLUMNS = ("handout", "name", "hidden", "runs", "virus wins", "share", "95% low", "95% high")


def rule_file(handout: Handout) -> Download:
    cells = ", ".join(f"{count} {colour}" for colour, count in handout.cells.items() if count)
    notes = (handout.question, f"Start: {cells}. Stimulation cards: {handout.cards}.")
    text = "".join(f"# {note}\n" for note in notes if note) + handout.original.rules.to_text()
    return Download(f"handout-{handout.number}.txt", text.encode())


def results(work: Work) -> Download:
    rows: list[list[str | float]] = [
        [*_COLUMNS, *(f"mean {colour}" for colour in COLOURS), "changes", "rules"]
    ]
    for handout in work.handouts():
        rows.append(_row(handout, "The original", False, handout.original))
        rows += [_row(handout, row.name, row.hidden, row.trial) for row in work.rows(handout)]
    return Download("handout-results.csv", write_csv(rows))


def downloads(classroom: Classroom) -> list[Download]:
    work = Work(classroom)
    files = [rule_file(handout) for handout in work.handouts()]
    return [*files, results(work)] if files else []


def _row(handout: Handout, name: str, hidden: bool, trial: Trial) -> list[str | float]:
    share = trial.virus_wins
    return [
        *(handout.number, name, "yes" if hidden else "no", share.runs, share.hits),
        *(round(figure, 3) for figure in (share.value, share.low, share.high, *trial.mean)),
        "; ".join(map(str, handout.changes(trial.rules))),
        trial.rules.to_text().strip(),
    ]
