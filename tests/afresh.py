"""For tests that must work a result out twice, and not read it from a cache."""

from importlib.util import module_from_spec


def afresh(module):
    """Another copy of the module, which remembers nothing."""
    copy = module_from_spec(module.__spec__)
    module.__spec__.loader.exec_module(copy)
    return copy
