"""Lays `load`'s class, and prints its script. It is run on each server's own commit."""

import sys

import msgspec

from tablegames_widgets import site
from tests.browser.socket_phone import SEATS, lay_class


def main(count: int) -> None:
    classroom, tables = lay_class(site.classrooms(), count)
    scripts: list[dict[str, object]] = []
    for table in tables:
        pupils = classroom.enrol(f"Pupil {len(scripts) + 1}{seat}" for seat in SEATS)
        ids = {seat: pupil.id for seat, pupil in zip(SEATS, pupils, strict=True)}
        classroom.seat({pupil: (table.id, seat) for seat, pupil in ids.items()})
        scripts.append({"id": table.id, "pupils": ids, "goes": table.goes, "log": table.log})
    sys.stdout.buffer.write(msgspec.json.encode((classroom.register.code, scripts)))


if __name__ == "__main__":
    main(int(sys.argv[1]))
