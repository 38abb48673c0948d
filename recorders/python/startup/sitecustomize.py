"""What `hitlens record` puts first on PYTHONPATH: it imports the recorder right after the game imports pygame.

It runs in every Python that the command starts, so it imports next to nothing. A game does not need this file.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

FOLDER = os.path.dirname(__file__)
RECORDER = "hitlens_recorder"


class PygameWatcher:
    """A finder that adds one step to the loading of pygame, and finds this recorder in place of the game's copy."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.rpartition(".")[2] == RECORDER:
            import importlib.util
            start = os.path.join(os.path.dirname(FOLDER), RECORDER, "__init__.py")
            return importlib.util.spec_from_file_location(name, start)
        if name != "pygame":
            return None
        others = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is not None and hasattr(spec.loader, "exec_module"):
            loader: Any = spec.loader
            load = loader.exec_module

            def load_and_record(module: ModuleType) -> None:
                load(module)
                if module.__name__ == "pygame":  # One loader may serve a whole archive.
                    start_recorder()

            loader.exec_module = load_and_record
        return spec


def start_recorder() -> None:
    if any(name.rpartition(".")[2] == RECORDER for name in list(sys.modules)):
        return  # It is the recorder that imports pygame.
    try:
        __import__(RECORDER)
    except Exception as error:
        sys.stderr.write("hitlens: the recorder cannot start: %r\n" % error)
        try:
            os.remove(os.path.join(os.environ["HITLENS_PARTS"], "whole"))  # That tells `hitlens record`.
        except (KeyError, OSError):
            pass


def run_hidden_sitecustomize() -> None:
    """Runs the sitecustomize that this one hides, if there is one, and leaves it in this one's place."""
    sys.path[:] = [entry for entry in sys.path if entry != FOLDER]
    this = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if error.name != "sitecustomize":
            raise
    finally:
        sys.modules.setdefault("sitecustomize", this)


sys.meta_path.insert(0, PygameWatcher())
run_hidden_sitecustomize()
