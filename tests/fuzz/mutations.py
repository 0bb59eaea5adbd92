"""Ways to spoil a valid sample: by its structure, which gets deep, and byte by byte."""

import copy
import csv
import io
import json
import zipfile

import msgspec.inspect as types
import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

NUMBERS = (0, 1, -1, 2, 3, 6, 7, 13, 100, 1000, 2**31, 2**63, -(2**63) - 1, 10**30, 0.5, 1e308)
WORDS = (
    *(
        "",
        " ",
        "\n",
        "\t",
        "\x00",
        "\ud83d",
        "\u202e",
        "\u2028",
        "\ufeff",
        "😀",
        "İ",
        "ﷺ",
        "²",
        "٣",
    ),
    *(
        "0",
        "-1",
        "1.5",
        "1,5",
        "1e999",
        "1e-999",
        "nan",
        "inf",
        "1/0",
        "150%",
        "9" * 30,
        "9" * 5000,
    ),
    *('"', "'", ",", ";", "|", "#", "=1+1", "#N/A", "sep=;", "```", "->", "+", "%", "/", "../"),
    *("•", "1.", "(a)", "."),
    *("<blink>", "{{ 1 }}", "{0}", "%s", "null", "true", "x" * 41, "x" * 301, "a " * 3000),
    *("s1", "s2", "s99", "chance", "facilitator", "audience", "type", "self", "items", "__class__"),
)
ODDITIES = (*NUMBERS, *WORDS, None, True, False, [], {}, [[]], [None], {"": {}}, float("nan"))
ENCODINGS = ("utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "cp1251", "shift-jis")


def sometimes(rng, chance):
    return rng.random() < chance


def a_few(rng):
    """Mostly one change, since each makes it likelier that the first check turns the input away."""
    return range(rng.choice((1, 1, 1, 2, 2, 3, 6)))


def spliced(rng, sequence, junk):
    """Bytes, text or a list, with a stretch cut, repeated, moved or replaced by junk."""
    start = rng.randint(0, len(sequence))
    end = start + rng.choice((0, 1, 1, 2, 5, 40))
    before, stretch, after = sequence[:start], sequence[start:end], sequence[end:]
    return rng.choice(
        (
            before,
            before + after,
            before + junk + after,
            before + junk + stretch + after,
            before + stretch * rng.choice((2, 2, 30)) + after,
            stretch + before + after,
        )
    )


def spoilt_bytes(rng, data):
    for _ in a_few(rng):
        data = spliced(rng, data, rng.choice((rng.randbytes(2), b"\0", b"\xff\xff", b"9", b'"')))
    return data


def flipped(rng, data):
    """The same length, so that a binary format's offsets still hold."""
    data = bytearray(data)
    for _ in a_few(rng) if data else ():
        near_an_end = rng.randrange(-min(len(data), 120), min(len(data), 60))
        data[rng.choice((near_an_end, rng.randrange(len(data))))] = rng.randrange(256)
    return bytes(data)


def spoilt_text(rng, text):
    for _ in a_few(rng):
        if sometimes(rng, 0.3):
            text = spliced(rng, text, rng.choice(WORDS))
        else:
            gap = rng.choice(" \n")
            parts = text.split(gap)
            text = gap.join(spliced(rng, parts, [rng.choice(rng.choice((WORDS, parts)))]))
    return text


def places(holder):
    """Every container and key in some JSON."""
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def spoilt_json(rng, value):
    root = [copy.deepcopy(value)]
    for _ in a_few(rng):
        everywhere = list(places(root))
        holder, key = rng.choice(everywhere) if sometimes(rng, 0.4) else _wander(rng, root)
        if holder is not root and sometimes(rng, 0.12):
            del holder[key]
        else:
            others = [other[its_key] for other, its_key in everywhere]
            holder[key] = copy.deepcopy(_instead_of(rng, holder[key], others))
    return root[0]


def _wander(rng, holder):
    """A place reached from the top, so that one long list does not draw all the fire."""
    key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    deeper = holder[key] and isinstance(holder[key], dict | list) and sometimes(rng, 0.85)
    return _wander(rng, holder[key]) if deeper else (holder, key)


def _instead_of(rng, value, others):
    if sometimes(rng, 0.2):
        return rng.choice(ODDITIES)
    if sometimes(rng, 0.3):
        return rng.choice([other for other in others if type(other) is type(value)])
    match value:
        case bool():
            return not value
        case int() | float():
            return rng.choice((value + 1, value - 1, -value, rng.choice(NUMBERS)))
        case str():
            return rng.choice((rng.choice(WORDS), spoilt_text(rng, value)))
        case list():
            return spliced(rng, value, [rng.choice(others)])
        case dict():
            return value | {rng.choice(WORDS): rng.choice([*value.values(), 1])}
    return rng.choice(others)


def as_json(rng, value):
    data = json.dumps(value, indent=1).encode()
    return spoilt_bytes(rng, data) if sometimes(rng, 0.1) else data


def invented(rng, shape, words):
    """JSON of a type that `msgspec.inspect` describes, so that only the rules can refuse it."""
    match shape:
        case types.Metadata():
            return invented(rng, shape.type, words)
        case types.UnionType():
            return invented(rng, rng.choice(shape.types), words)
        case types.StructType():
            given = [field for field in shape.fields if field.required or sometimes(rng, 0.6)]
            tag = {shape.tag_field: shape.tag} if shape.tag_field else {}
            return tag | {field.encode_name: invented(rng, field.type, words) for field in given}
        case types.CollectionType():
            count = (shape.min_length or 0) + rng.choice((0, 1, 1, 2, 3, 6))
            return [invented(rng, shape.item_type, words) for _ in range(count)]
        case types.TupleType():
            return [invented(rng, item, words) for item in shape.item_types]
        case types.DictType():
            pairs = ((shape.key_type, shape.value_type) for _ in range(rng.randrange(3)))
            return {invented(rng, k, words): invented(rng, v, words) for k, v in pairs}
        case types.LiteralType():
            return rng.choice(shape.values)
        case types.BoolType():
            return sometimes(rng, 0.5)
        case types.IntType() | types.FloatType():
            least = -1 if shape.ge is None else shape.ge
            most = rng.choice(NUMBERS) if shape.le is None else shape.le
            return rng.choice((least, most, min(most, least + rng.randrange(6)), least + 1))
        case types.StrType():
            return "" if shape.pattern and sometimes(rng, 0.3) else rng.choice(words)
    return None


def spoilt_table(rng, rows):
    """A paste, or a file as some program might save it."""
    rows = [list(row) for row in rows]
    for _ in a_few(rng):
        cells = [cell for row in rows for cell in row]
        junk = rng.choice(rng.choice((WORDS, cells or WORDS)))
        if not cells or sometimes(rng, 0.3):
            rows = [list(row) for row in spliced(rng, rows, [[junk]])]
        elif sometimes(rng, 0.2):
            column = rng.randrange(6)
            rows = [[*row[:column], *row[column + 1 :], *row[column : column + 1]] for row in rows]
        else:
            row = rng.choice(rows)
            row[:] = spliced(rng, row, [junk])
    if sometimes(rng, 0.15):
        data = _workbook(rows)
        return spoilt_zip(rng, unzipped(data)) if sometimes(rng, 0.5) else data
    out = io.StringIO()
    csv.writer(out, delimiter=rng.choice(",,;\t|")).writerows(rows)
    text = out.getvalue()
    return pasted_or_saved(rng, spoilt_text(rng, text) if sometimes(rng, 0.2) else text)


def pasted_or_saved(rng, text):
    if sometimes(rng, 0.4):
        return text
    data = text.encode(rng.choice(ENCODINGS), "replace")
    return spoilt_bytes(rng, data) if sometimes(rng, 0.2) else data


def _workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        cells = (ILLEGAL_CHARACTERS_RE.sub("", c.encode(errors="replace").decode()) for c in row)
        book.active.append([int(c) if c.isdecimal() and len(c) < 40 else c for c in cells])
    book.save(out)
    return out.getvalue()


def spoilt_zip(rng, files):
    """Damage to the packing, or to one file inside packing that is sound."""
    if sometimes(rng, 0.5):
        return rng.choice((flipped, spoilt_bytes))(rng, zipped(files))
    name = rng.choice([*files, *(name for name in files if "sheet" in name or "content" in name)])
    return zipped(files | {name: spoilt_bytes(rng, files[name])})


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        for name, content in files.items():
            packed.writestr(zipfile.ZipInfo(name), content, method)
    return out.getvalue()
