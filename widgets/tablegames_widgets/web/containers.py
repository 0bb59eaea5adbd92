"""Container units for Safari 15, which has none. `static/containers.js` does the measuring."""

import re

_LENGTH = re.compile(r"(-?[\d.]+)cq([wih])\b")
_CONTAINER = re.compile(r"\bcontainer(?:-type)?: (?:[\w-]+ / )?(size|inline-size);")
_LAB_QUERY = re.compile(r"^@container lab (.*?^\})", re.MULTILINE | re.DOTALL)


def measurable(css: str) -> str:
    """The same styles, with `--cqw` and `--cqh` standing in for the units wherever they are set."""
    css = _LENGTH.sub(_by_variable, css)
    css = _CONTAINER.sub(r"\g<0> --container: \1;", css)
    # The lab fills its page, so a question about its width can be put to the window instead.
    return _LAB_QUERY.sub(r"\g<0>\n@supports not (container-type: size) { @media \1 }", css)


def _by_variable(length: re.Match[str]) -> str:
    unit = "cqh" if length[2] == "h" else "cqw"
    return f"calc({length[1]} * var(--{unit}, 1{unit}))"
