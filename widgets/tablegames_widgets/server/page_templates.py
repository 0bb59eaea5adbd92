"""Voila compiles its templates afresh for every page, while every table waits."""

import jinja2
from voila import notebook_renderer
from voila.exporter import VoilaExporter


class _Exporter(VoilaExporter):  # type: ignore[misc]
    def _create_environment(self) -> jinja2.Environment:
        environment: jinja2.Environment = super()._create_environment()
        environment.bytecode_cache = jinja2.FileSystemBytecodeCache(
            pattern="tablegames-voila-%s.cache"
        )
        return environment


def compile_once() -> None:
    """Voila has no setting for its exporter's class, or for its Jinja environment."""
    notebook_renderer.VoilaExporter = _Exporter
