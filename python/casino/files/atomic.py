"""Writing a file so that a crash, a kill or a full disk leaves either the old contents or the new."""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import secrets
import shutil
import sys
import time
from pathlib import Path

_TEMPORARY = ".casino-{}.tmp"
# No write takes this long, so a temporary file of this age belongs to a process that was killed.
_ABANDONED_AFTER_SECONDS = 600
_RETRY_SECONDS = (0.001, 0.003, 0.01, 0.03, *[0.1] * 20)


def write_atomically(path: Path, text: str, *, replace: bool = True) -> None:
    """Makes `text` the file's contents, on the disk by the time it returns. Links and permissions are kept.

    Without `replace`, it raises `FileExistsError` if the name is taken, even by another process at the same moment.
    """
    target = Path(os.path.realpath(path))
    temporary = target.parent / _TEMPORARY.format(secrets.token_hex(8))
    _remove_abandoned(target.parent)
    try:
        if replace:
            _check_replaceable(target)
        with temporary.open("xb") as file:
            with contextlib.suppress(OSError):  # There may be no old file, or no permissions on this file system.
                shutil.copymode(target, temporary)
            file.write(text.encode())
            file.flush()
            _sync(file.fileno())
        if not replace:
            target.touch(exist_ok=False)  # This claims the name. Not every file system has hard links.
        _replace(temporary, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # Names the file, not the temporary one.
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
    _sync_folder(target.parent)


def _check_replaceable(target: Path) -> None:
    """A rename asks only the folder's leave, so by itself it would replace a device or a read-only file."""
    if not target.exists():
        return
    if not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not an ordinary file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def _replace(temporary: Path, target: Path) -> None:
    """Windows refuses while anything has either file open, as a reader or a virus scanner does for a moment."""
    for seconds in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            return os.replace(temporary, target)
        time.sleep(seconds)
    return os.replace(temporary, target)


@functools.lru_cache
def _remove_abandoned(folder: Path) -> None:
    """Once for each folder, since listing a large one takes far longer than a save."""
    with contextlib.suppress(OSError):
        for temporary in folder.glob(_TEMPORARY.format("*")):
            with contextlib.suppress(OSError):  # It may be another user's, or just have been renamed.
                if time.time() - temporary.lstat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    temporary.unlink()


def _sync(descriptor: int) -> None:
    """Waits for the disk. On macOS, `fsync` alone stops at the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):  # Some file systems lack it.
                raise
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Makes the rename survive a power cut, where the system can: Windows and some network disks cannot."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
