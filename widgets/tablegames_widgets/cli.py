"""The `tablegames` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import msgspec

from tablegames import leader
from tablegames.engine import Match, Refusal, require, seat_ids
from tablegames.engine.match import AnyMatch, check_seat_count, new_seed
from tablegames.games import GAMES
from tablegames.leader.rule_language import read_cells
from tablegames.sheets.doubts import hearing_doubts
from tablegames.simulation.playtest import USUAL_GAMES
from tablegames.simulation.words import columns
from tablegames.storage.saves import MAX_BYTES, Save, read_save, write_save
from tablegames.storage.seats import seats_named


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, redirected output is in a code page that lacks most of the world's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = parse(argv)
        with hearing_doubts() as doubts:
            arguments.run(arguments)
        for doubt in doubts:
            _warn(doubt)
    except Refusal as refusal:
        print(f"tablegames: {refusal}", file=sys.stderr)
        return 2
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"tablegames: {place}{error.strerror or error}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    # A subcommand's own defaults would overwrite a server flag given before it.
    usual = argparse.Namespace(port=None, no_browser=False, data_dir=None)
    return _parser().parse_args(argv, usual)


def _path(text: str) -> Path:
    """Windows' shells leave `~` as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (`Path.expanduser` can raise)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See `{self.prog} --help`.")


def _parser() -> argparse.ArgumentParser:
    server = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    server.add_argument("--port", type=int, metavar="N", help="default: the first free from 8866")
    server.add_argument("--no-browser", action="store_true", help="only print the address")
    server.add_argument("--data-dir", type=_path, metavar="DIR", help="where games are kept")

    about = "With no command, starts the classroom server."
    parser = _Parser(prog="tablegames", description=about, parents=[server])
    parser.add_argument("--lan", action="store_true", help="let the room's devices connect")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    lessons = commands.add_parser("lessons", help="copy the lessons out to edit", parents=[server])
    lessons.add_argument("folder", type=_path, help="made if need be; edited work is left alone")
    lessons.add_argument("--open", action="store_true", help="then open it in JupyterLab")
    lessons.set_defaults(run=_lessons)

    rules = commands.add_parser("rules", help="list a game's house rules")
    rules.add_argument("game", choices=GAMES, type=str.lower)
    rules.set_defaults(run=_rules)

    table = _Parser(add_help=False)
    table.add_argument("game", choices=GAMES, type=str.lower)
    table.add_argument("--players", type=int, metavar="N")
    table.add_argument(
        "--rule", action="append", default=[], metavar="NAME=VALUE", help="a house rule; repeatable"
    )
    table.add_argument("--rules", type=_path, metavar="FILE", help="a downloaded set of them")

    play = commands.add_parser("play", help="bots play one whole game", parents=[table])
    play.add_argument("--seed", type=int, metavar="S")
    play.add_argument("--save", type=_path, metavar="FILE")
    play.set_defaults(run=_play)

    compare = commands.add_parser("compare", help="what house rules do to a game", parents=[table])
    compare.add_argument("--games", type=int, default=USUAL_GAMES, metavar="N", help="each way")
    compare.add_argument("--seed", type=int, default=1, metavar="S")
    compare.set_defaults(run=_compare)

    replay = commands.add_parser("replay", help="replay a save, and say how it stands")
    replay.add_argument("file", type=_path)
    replay.set_defaults(run=_replay)

    interact = commands.add_parser("interact", help="simulate one location of Save our Leader")
    interact.add_argument("--rules", type=_path, metavar="FILE", required=True)
    interact.add_argument("--cells", required=True, help='such as "black=50,red=30"')
    interact.add_argument("--stimulation", type=int, default=0, metavar="K", help="0 to 12 cards")
    interact.add_argument("--runs", type=int, default=1000, metavar="N")
    interact.add_argument("--seed", type=int, metavar="S")
    interact.set_defaults(run=_interact)

    for command in (rules, play, compare, replay, interact):
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _serve(arguments: argparse.Namespace, lessons: Path | None = None) -> None:
    # jsonschema can do without this parser of IRIs, and no schema of Jupyter's needs it.
    # To import it takes almost half of a server's start.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from .server.launch import serve

    port = arguments.port
    require(port is None or 0 <= port < 2**16, "A port is a number from 0 to 65535.")
    browser = not arguments.no_browser
    serve(port, browser=browser, lan=arguments.lan, data_dir=arguments.data_dir, lessons=lessons)


def _lessons(arguments: argparse.Namespace) -> None:
    from .server.notebooks import copy_lessons_to

    folder = arguments.folder.absolute()
    fates = copy_lessons_to(folder)
    print(f"The lessons are in {folder}")
    for name, fate in fates.items():
        print(f"  {fate:<12}{name}")
    if "left alone" in fates.values():
        print("Those left alone hold somebody's work. For a fresh copy, rename one and try again.")
    if arguments.open:
        _serve(arguments, folder)
    else:
        print("To open them in JupyterLab, run this command again with --open.")


def _rules(arguments: argparse.Namespace) -> None:
    rules = GAMES[arguments.game].house_rules
    if arguments.json:
        _report(dict(rules), as_json=True)
        return
    rows = [
        (name, str(rule.default), f"{rule.low}–{rule.high}", rule.clause, rule.title)
        for name, rule in rules.items()
    ]
    print(*columns([("Name", "Designer's", "Range", "Clause", ""), *rows]), sep="\n")


def _house_rules(arguments: argparse.Namespace) -> dict[str, int]:
    game = GAMES[arguments.game]
    given: dict[str, int] = {}
    for text in arguments.rule:
        name, equals, value = map(str.strip, text.partition("="))
        require(name and equals, f"Write a rule as NAME=VALUE, not “{text:.40}”.")
        name = name.lower().replace("-", "_")
        number = game.read_rules({name: value})[name]
        require(given.setdefault(name, number) == number, f"{name} is given two values.")
    if not arguments.rules:
        return given
    from tablegames.storage.house_sets import load_house_set

    return load_house_set(arguments.rules, game).rules | given


def _compare(arguments: argparse.Namespace) -> None:
    from tablegames.playtesting import compare

    sizes = {"games": arguments.games, "players": arguments.players, "seed": arguments.seed}
    result = compare(arguments.game, _house_rules(arguments), **sizes)
    if arguments.json:
        _report(result.facts(), as_json=True)
    else:
        print(result)


def _play(arguments: argparse.Namespace) -> None:
    game = GAMES[arguments.game]
    players = game.usual_seats if arguments.players is None else arguments.players
    check_seat_count(game, players)
    match = Match(game, game.set_up(seat_ids(players), _house_rules(arguments)), arguments.seed)
    match.play_out()
    if arguments.save:
        arguments.save.write_bytes(write_save(Save(match, seats_named([""] * players))))
    _report(_standing(match), as_json=arguments.json)


def _replay(arguments: argparse.Namespace) -> None:
    with arguments.file.open("rb") as file:
        save = read_save(file.read(MAX_BYTES + 1), GAMES)
    _report(_standing(save.match), as_json=arguments.json)


def _standing(match: AnyMatch) -> dict[str, object]:
    changed = match.game.changes_in(match.setup)
    return {
        "game": match.game.name,
        **({"rules": changed} if changed else {}),
        "over": match.over,
        "moves": match.position,
        "step": match.waiting.step,
        "seed": match.seed if match.over else None,
        "result": match.game.result(match.state) if match.over else None,
    }


def _interact(arguments: argparse.Namespace) -> None:
    rules = leader.Rules.load(arguments.rules)
    cells = read_cells(arguments.cells)
    seed = new_seed() if arguments.seed is None else arguments.seed
    counts = leader.interact(cells, rules, arguments.stimulation, arguments.runs, seed)
    if not rules.lines:
        _warn(f"{arguments.rules} has no rule with a chance above 0, so no cells react.")
    summary = msgspec.to_builtins(leader.summarise(counts))
    _report({"colours": leader.COLOURS, **summary, "seed": seed}, as_json=arguments.json)


def _warn(message: str) -> None:
    print(f"tablegames: warning: {message}", file=sys.stderr)


def _report(facts: dict[str, object], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(msgspec.to_builtins(facts)))
    else:
        for name, fact in msgspec.to_builtins(facts).items():
            print(f"{name.replace('_', ' ')}: {_plain(fact)}")


def _plain(fact: object) -> str:
    match fact:
        case bool():
            return "yes" if fact else "no"
        case float():
            return f"{fact:.3f}"
        case list() | tuple():
            return ", ".join(map(_plain, fact))
        case dict():
            return "(" + "; ".join(f"{key} {_plain(value)}" for key, value in fact.items()) + ")"
    return "none yet" if fact is None else str(fact)
