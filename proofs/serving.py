"""The inside of a worker process. `proofs.workers` is the other end of its pipes."""

from __future__ import annotations

import faulthandler
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable, Generator
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO

import cloudpickle

from symbolic.errors import InputError


def serve() -> None:
    # The pipes move aside, so that a job that prints or reads cannot disturb them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    sys.setrecursionlimit(5000)
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    def send(kind: str, content: Any = None) -> None:
        try:
            pickle.dump((kind, content), outgoing)
            outgoing.flush()
        except OSError:
            os._exit(0)

    while True:
        try:
            _work(requests.get(), send, nothing)
            send("ended")
        except InputError as error:
            send("ended", InputError(str(error)))
        except (Exception, SystemExit) as error:
            failure = RuntimeError(f"{type(error).__name__}: {error}")
            failure.add_note(traceback.format_exc())
            send("ended", failure)
        faulthandler.cancel_dump_traceback_later()


def _listen(incoming: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends, and the worker follows."""
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _work(request: bytes, send: Callable[..., None], nothing: int) -> None:
    path, imports, pickled, timeout = pickle.loads(request)
    sys.path += [entry for entry in path if entry not in sys.path]
    for module in imports:
        import_module(module)
    job = pickle.loads(pickled)
    # If the parent is killed while native code holds the interpreter's lock, only this timer can end the job.
    faulthandler.dump_traceback_later(timeout + 2, exit=True, file=nothing)
    send("started")
    result = job()
    for value in result if isinstance(result, Generator) else [result]:
        send("value", cloudpickle.dumps(value))
