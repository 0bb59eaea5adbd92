"""What runs this server: Binder, a JupyterHub, or somebody's own computer."""

import hashlib
import os
from dataclasses import dataclass
from typing import Literal

from . import site


@dataclass(frozen=True)
class Hosting:
    kind: Literal["binder", "hub", "laptop"]
    owner: str
    """Whose work this is, for a browser that keeps several people's. It names nobody."""
    relaunch: str = ""
    """Where a teacher gets a server again, once this one has stopped."""


def hosting() -> Hosting:
    """From the variables that BinderHub's and JupyterHub's spawners set."""
    env = os.environ
    # Binder is a Hub too, but its user and path are made up afresh at each launch.
    if repository := env.get("BINDER_REPO_URL"):
        # The persistent request names this very commit, whose image is already built.
        host, request = env.get("BINDER_LAUNCH_HOST"), env.get("BINDER_PERSISTENT_REQUEST")
        relaunch = f"{host}{request}?urlpath=tablegames" if host and request else ""
        return Hosting("binder", _digest("binder", repository.lower()), relaunch)
    if user := env.get("JUPYTERHUB_USER"):
        hub = env.get("JUPYTERHUB_HOST", "") + env.get("JUPYTERHUB_BASE_URL", "/")
        return Hosting("hub", _digest("hub", hub, user), f"{hub}hub/home")
    return Hosting("laptop", _digest("laptop", str(site.data_dir()), site.base_url()))


def _digest(*parts: str) -> str:
    return hashlib.sha256(os.fsencode("\n".join(parts))).hexdigest()[:16]
