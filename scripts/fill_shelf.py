"""Rewrite Save our Leader's shelf of mysteries, after a change to how they are generated."""

import csv
from pathlib import Path

from tablegames.leader import mystery, shelf

SETS = 100


def main() -> None:
    rows = [
        (seed, *rule.pair, *rule.result, rule.chance)
        for seed in range(SETS)
        for rule in mystery.generate(seed).lines
    ]
    with Path(str(shelf.FILE)).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("seed", "first", "second", "effect", "colour", "chance"))
        writer.writerows(rows)


if __name__ == "__main__":
    main()
