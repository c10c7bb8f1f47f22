"""The start methods "fork" and "forkserver", for an interpreter that cannot fork.

A "fork" child is sent a copy of the program's state (see _snapshot). A "forkserver"
child imports the main module for itself. A real server does that once for all its
children, so only the first child shows what the import prints, and the parent waits for that.
"""

import io
import os
import pickle
import sys
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

context, process, reduction, spawn, util, _spawning = (
    import_module("multiprocessing." + name) for name in "context process reduction spawn util popen_spawn_posix".split()
)
_TRACKER = "multiprocessing.resource_tracker"
_CHILD = "import multiprocessing._popen as _; _.run_child({}, {}, {})"

_main_was_imported = False


class Popen(_spawning.Popen):  # type: ignore[name-defined]
    def __init__(self, child: Any, method: str) -> None:
        self.method = method
        super().__init__(child)

    def _describe(self, child: Any) -> bytes:
        """Return two pickles: how the child is to set itself up, and its Process."""
        global _main_was_imported
        settings, quiet, dump = spawn.get_preparation_data(child.name), _main_was_imported, reduction.dump
        if self.method == "fork":
            dump = import_module("multiprocessing._snapshot").dump
            settings = {key: value for key, value in settings.items() if not key.startswith("init_main")}
        else:
            _main_was_imported = True
        tracker = sys.modules[_TRACKER]._resource_tracker._fd if _TRACKER in sys.modules else None
        if tracker is not None:
            self.duplicate_for_child(tracker)
        pickles = io.BytesIO()
        context.set_spawning_popen(self)
        try:
            reduction.dump((settings, tracker, quiet), pickles)
            dump(child, pickles)
        finally:
            context.set_spawning_popen(None)
        return pickles.getvalue()

    def _launch(self, child: Any) -> None:
        serves = self.method == "forkserver" and not _main_was_imported
        description = self._describe(child)
        # Each side learns that the other has ended when its pipe closes.
        self.sentinel, child_alive = os.pipe()
        parent_sentinel, parent_alive = os.pipe()
        self.finalizer = util.Finalize(self, util.close_fds, (self.sentinel, parent_alive))
        # A file, unlike a pipe, takes any amount without waiting for the child to start.
        source = _temporary_file(description)
        prepared, preparing = os.pipe()
        own = [source, child_alive, parent_sentinel, preparing]
        try:
            program, flags = spawn.get_executable(), util._args_from_interpreter_flags()
            command = [program, *flags, "-P", "-c", _CHILD.format(source, parent_sentinel, preparing)]
            self.pid = util.spawnv_passfds(program, command, self._fds + own)
        finally:
            util.close_fds(*own)
            with open(prepared, "rb") as pipe:
                if serves:
                    pipe.read()


def _temporary_file(contents: bytes) -> int:
    import tempfile

    with tempfile.TemporaryFile() as file:
        file.write(contents)
        file.seek(0)
        return os.dup(file.fileno())


def _prepare(settings: dict[str, Any], quiet: bool) -> None:
    output, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere if quiet else output, 1)
    try:
        spawn.prepare(settings)
        sys.stdout.flush()
    finally:
        os.dup2(output, 1)
        util.close_fds(output, nowhere)


def run_child(source: int, parent_sentinel: int, preparing: int) -> None:
    """Be the process that the file describes."""
    current = process.current_process()
    current._inheriting = True
    with open(source, "rb") as file:
        settings, tracker, quiet = pickle.load(file)
        if tracker is not None:
            import_module(_TRACKER)._resource_tracker._fd = tracker
        os.set_inheritable(preparing, False)
        _prepare(settings, quiet)
        os.close(preparing)
        child = pickle.load(file)
    del current._inheriting
    sys.exit(child._bootstrap(parent_sentinel))
