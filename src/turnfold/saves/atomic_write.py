"""Replacing a file atomically and durably, and if asked, only while a condition holds."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

if sys.platform != "win32":
    import fcntl

LOCK_SECONDS = 10.0
"""How long to wait for a lock, which its holder needs only for one check and one rename."""


def replace(target: str, pieces: Iterable[bytes], check: Callable[[], None] | None) -> None:
    mode = os.stat(target).st_mode if os.path.exists(target) else None
    if mode is not None and not stat.S_ISREG(mode):
        raise ValueError("it is not an ordinary file")
    if mode is not None and not os.access(target, os.W_OK):
        raise ValueError("it is read-only")
    folder = os.path.dirname(target)
    temporary = os.path.join(folder, f".turnfold-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, stat.S_IMODE(mode))
            file.writelines(pieces)
            file.flush()
            _sync(file.fileno())
        with ExitStack() as stack:
            if check:
                _lock(folder, stack)
                check()
            os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.remove(temporary)
        raise
    with suppress(OSError), _opened(folder) as handle:  # Windows cannot open one, and need not.
        _sync(handle)


def _sync(handle: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's cache."""
    if sys.platform == "darwin":
        try:
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
        except OSError as error:  # Each file system that lacks it refuses with a code of its own.
            if error.errno in (errno.EIO, errno.ENOSPC, errno.EDQUOT):
                raise
    os.fsync(handle)


def _lock(folder: str, stack: ExitStack) -> None:
    """Lock a folder until the stack closes, or the process ends in any way.

    A file would not do: it may not exist yet, and each write puts another in its place.
    """
    deadline = time.monotonic() + LOCK_SECONDS
    while not _try_lock(folder, stack):
        if time.monotonic() >= deadline:
            hint = " (if none is running, delete .turnfold.lock)" * (sys.platform == "win32")
            raise ValueError(f"another program has locked its folder{hint}")
        time.sleep(0.01)


def _try_lock(folder: str, stack: ExitStack) -> bool:
    if sys.platform == "win32":
        flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY  # Windows deletes it once it is closed.
        try:
            stack.enter_context(_opened(os.path.join(folder, ".turnfold.lock"), flags))
        except (FileExistsError, PermissionError):  # The second while it is being deleted.
            return False
    else:
        with ExitStack() as attempt:
            try:
                fcntl.flock(attempt.enter_context(_opened(folder)), fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:  # Where there are no locks, the check alone must do.
                return not isinstance(error, BlockingIOError)
            stack.push(attempt.pop_all())
    return True


@contextmanager
def _opened(path: str, flags: int = os.O_RDONLY) -> Iterator[int]:
    handle = os.open(path, flags)
    try:
        yield handle
    finally:
        os.close(handle)
