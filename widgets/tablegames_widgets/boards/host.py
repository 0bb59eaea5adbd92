"""A released import path."""

from ..web.host import Host as Host
