"""A JupyterHub for one teacher, on loopback. `hub.py` supplies the ports and the password."""

import os
from pathlib import Path

from traitlets.config import get_config

c = get_config()
public, hub, proxy = os.environ["HUB_PORTS"].split()

# What a school's Hub needs.
c.Spawner.default_url = "/tablegames/"

# What only this trial needs: no system accounts, and nothing beyond this machine.
c.JupyterHub.bind_url = f"http://127.0.0.1:{public}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{proxy}"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = os.environ["HUB_PASSWORD"]
c.Authenticator.allowed_users = {"teacher"}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(Path.cwd() / "{username}")
c.Spawner.args = ["--allow-root"]
c.Spawner.http_timeout = 120
