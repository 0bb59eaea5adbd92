"""A widget dies with its kernel. So a plain copy follows it, which a saved notebook keeps."""

from IPython.display import DisplayHandle, display
from markupsafe import Markup

from .cell_output import styled
from .host import Host
from .templates import render


class SavedCopy:
    """It shows both. JupyterLab shows the copy only once the widget is gone."""

    def __init__(self, host: Host, body: Markup, words: str) -> None:
        self._handle = DisplayHandle()  # type: ignore[no-untyped-call]
        display(host)  # type: ignore[no-untyped-call]
        self._handle.display(self._bundle(body, words), raw=True)  # type: ignore[no-untyped-call]

    def renew(self, body: Markup, words: str) -> None:
        self._handle.update(self._bundle(body, words), raw=True)  # type: ignore[no-untyped-call]

    def _bundle(self, body: Markup, words: str) -> dict[str, str]:
        html = render("web/saved_copy.html", body=body)
        return {"text/html": styled(html), "text/plain": words}
