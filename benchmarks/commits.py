"""Another commit's code, to run beside this tree's in one benchmark."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from unittest.mock import patch

RELEASED = "d4eb5ae"
HERE = Path(__file__).parents[1]


@contextmanager
def tree_of(commit: str) -> Iterator[Path]:
    """The commit's files, in a temporary folder."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=HERE)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        yield Path(folder)


def running(tree: Path) -> AbstractContextManager[object]:
    """A process started meanwhile runs that tree's code, on the libraries installed here."""
    return patch.dict(
        os.environ,
        PYTHONPATH=os.pathsep.join(map(str, (tree, tree / "widgets"))),
        JUPYTER_PATH=str(tree / "widgets" / "jupyter" / "share"),
    )
