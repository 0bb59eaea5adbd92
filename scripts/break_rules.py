"""Break one rule at a time, in a copy of the project, and see whether the game's tests notice.

    .venv/bin/python scripts/break_rules.py [GAME ...] [--clause W13] [--check]

Each `[[break]]` in `tests/GAME/breaks.toml` names a `clause`, says `what` goes wrong, and swaps
the text `right` for `wrong` in a `file` below `tablegames/`. It exits with 1 if any goes unnoticed,
or is stale: the rules have been rewritten, and the edit no longer fits them.
"""

import argparse
import ast
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COPIED = ("tablegames", "widgets", "tests", "docs", "conftest.py", "pyproject.toml")
PATIENCE_SECONDS = 900


@dataclass(frozen=True)
class Break:
    clause: str
    what: str
    file: str
    right: str
    wrong: str

    def applied_to(self, source: str) -> str:
        return source.replace(self.right, self.wrong)

    def why_stale(self, root: Path) -> str | None:
        path = root / "tablegames" / self.file
        if not path.is_file():
            return f"there is no {self.file}"
        source = path.read_text("utf-8")
        if (count := source.count(self.right)) != 1:
            return f"{self.right!r} is in {self.file} {count} times"
        if self.wrong == self.right:
            return "it changes nothing"
        if path.suffix == ".py":
            try:
                ast.parse(self.applied_to(source))
            except SyntaxError as error:
                return f"it leaves a syntax error in {self.file}, line {error.lineno}"
        return None


def breaks_by_game() -> dict[str, list[Break]]:
    def read(path: Path) -> list[Break]:
        return [Break(**each) for each in tomllib.loads(path.read_text("utf-8"))["break"]]

    return {path.parent.name: read(path) for path in sorted(ROOT.glob("tests/*/breaks.toml"))}


def those_that_fit(breaks: list[Break]) -> list[Break]:
    """The rest are reported."""
    fitting = []
    for each in breaks:
        if reason := each.why_stale(ROOT):
            print(f"{each.clause}, {each.what}: STALE, {reason}", flush=True)
        else:
            fitting.append(each)
    return fitting


def first_failure(copy: Path, game: str) -> str | None:
    """A broken import or a hang stops the script, since neither shows that a rule is tested."""
    run = subprocess.run(
        [sys.executable, "-m", "pytest", f"tests/{game}", "-xq", "--tb=no", "-rf"],
        cwd=copy,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": str(copy / "widgets")},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_SECONDS,
    )
    if run.returncode == 0:
        return None
    failed = [line.split()[1] for line in run.stdout.splitlines() if line.startswith("FAILED")]
    return failed[0] if failed else sys.exit(run.stdout + run.stderr)


def count_unnoticed(copy: Path, game: str, breaks: list[Break]) -> int:
    if failure := first_failure(copy, game):
        sys.exit(f"{failure} fails with no rule broken.")
    unnoticed = 0
    for each in breaks:
        path = copy / "tablegames" / each.file
        source = path.read_text("utf-8")
        path.write_text(each.applied_to(source), "utf-8")
        failure = first_failure(copy, game)
        path.write_text(source, "utf-8")
        unnoticed += failure is None
        print(f"{each.clause}, {each.what}: {failure or 'UNNOTICED'}", flush=True)
    return unnoticed


def try_in_a_copy(breaks: dict[str, list[Break]]) -> int:
    """Returns how many went unnoticed."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in COPIED:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
        return sum(count_unnoticed(copy, game, each) for game, each in breaks.items() if each)


def main() -> None:
    known = breaks_by_game()
    parser = argparse.ArgumentParser(description="Break rules, and see whether the tests notice.")
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(known))
    parser.add_argument("--clause", action="append", help="only the breaks of this clause")
    parser.add_argument("--check", action="store_true", help="only look for stale breaks")
    asked = parser.parse_args()
    if unknown := set(asked.games) - set(known):
        parser.error(f"there are no breaks for {', '.join(unknown)}")
    chosen = {
        game: [each for each in known[game] if not asked.clause or each.clause in asked.clause]
        for game in asked.games or known
    }
    fitting = {game: those_that_fit(breaks) for game, breaks in chosen.items()}
    total, good = (sum(map(len, each.values())) for each in (chosen, fitting))
    if not asked.check:
        good -= try_in_a_copy(fitting)
    print(f"{good} of {total} breaks {'fit the rules' if asked.check else 'failed a test'}.")
    sys.exit(good < total or not total)


if __name__ == "__main__":
    main()
