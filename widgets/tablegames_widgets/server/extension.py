"""Every route of ours, and the work that goes on between requests."""

import gc
import os
from pathlib import Path

import plotly
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.ioloop import PeriodicCallback

from tablegames.simulation.processors import processors

from .. import site
from ..web import art
from . import handlers, page_templates, sockets
from .compression import GzipOnce
from .reaper import Reaper

# Often, so that even a page that is closed at once is seen to have been open.
REAP_EVERY_MS = 200
ASSETS = r"theme\.css|(?:socket|plain|voila|widget)\.js"


def load(server: ServerApp) -> None:
    os.environ[site.BASE_URL] = server.base_url
    # In each kernel, numpy and numba would otherwise allow a thread for every core of the host.
    for threads in ("OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"):
        os.environ.setdefault(threads, str(processors()))
    page_templates.compile_once()
    plotly_files = {"path": Path(plotly.__file__).with_name("package_data")}
    reaper = Reaper(server.kernel_manager)
    routes: list[tuple[str, type, dict[str, object]]] = [
        (r"tablegames/?", handlers.NotebookHandler, {}),
        (r"tablegames/(open|edit)/([\w-]+(?:/[\w-]+)?)", handlers.NotebookHandler, {}),
        (r"tablegames/notes/?", handlers.NotesHandler, {}),
        (r"tablegames/(notes|worksheet)/([\w-]+)", handlers.PaperHandler, {}),
        (r"tablegames/help/?", handlers.HelpHandler, {}),
        (r"tablegames/help/(\w+/[\w-]+\.md)", handlers.HelpHandler, {}),
        (r"tablegames/help/(pictures/[\w-]+\.png)", handlers.HelpPictureHandler, {}),
        (r"tablegames/rules/(\w+)(-cards)?", handlers.RulesHandler, {}),
        (r"tablegames/pictures/([0-9a-f]{64})", handlers.PictureHandler, {}),
        (rf"tablegames/{art.ROUTE}", handlers.ArtHandler, {}),
        (rf"tablegames/assets/({ASSETS})", handlers.AssetHandler, {}),
        (r"tablegames/loading/([\w-]+)", handlers.LoadingHandler, {"reaper": reaper}),
        (r"tablegames/(plotly\.min\.js)", handlers.PlotlyHandler, {**plotly_files}),
        (r"tablegames/watch/\w+", handlers.SocketPageHandler, {"title": "Projector"}),
        (r"tablegames/watch/(\w+)/socket", sockets.WatchSocket, {}),
        (r"tablegames/class/\w+", handlers.SocketPageHandler, {"title": "Class projector"}),
        (r"tablegames/class/(\w+)/socket", sockets.ClassSocket, {}),
        (r"join/?", handlers.JoinHandler, {"title": "Join your class"}),
        (r"join/socket", sockets.PhoneSocket, {}),
    ]
    server.web_app.add_handlers(
        ".*$", [(url_path_join(server.base_url, path), *rest) for path, *rest in routes]
    )
    server.web_app.add_transform(GzipOnce)
    if server.web_app.settings.get("websocket_compression_options") is None:
        server.web_app.settings["websocket_compression_options"] = {"compression_level": 1}
    server.io_loop.add_callback(PeriodicCallback(reaper.reap, REAP_EVERY_MS).start)
    roll_call = PeriodicCallback(sockets.ScreenSocket.call_the_roll, sockets.ROLL_CALL_EVERY_MS)
    server.io_loop.add_callback(roll_call.start)
    # Damage is better found now than in the middle of a lesson.
    server.io_loop.add_callback(lambda: site.store().mend())
    server.io_loop.add_callback(sockets.follower)
    # Every full collection would otherwise walk all that was imported, while every table waits.
    server.io_loop.add_callback(gc.freeze)
    # What a move leaves behind is mostly its game's log, which is no garbage.
    gc.set_threshold(10_000)
