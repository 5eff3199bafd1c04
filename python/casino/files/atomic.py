"""Writing a file so that a crash, a kill or a full disk leaves either the old contents or the new."""

from __future__ import annotations

import contextlib
import errno
import os
import secrets
import shutil
import sys
import time
from pathlib import Path

_DRAFT = ".casino-{}.tmp"
# No write takes this long, so a draft of this age belongs to a process that was killed.
_ABANDONED_AFTER_SECONDS = 600


def write_atomically(path: Path, text: str) -> None:
    """Makes `text` the file's contents, on the disk by the time it returns. Links and permissions are kept."""
    target = Path(os.path.realpath(path))
    draft = target.parent / _DRAFT.format(secrets.token_hex(8))
    _remove_abandoned_drafts(target.parent)
    try:
        _check_replaceable(target)
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):  # There may be no old file, or no permissions on this file system.
                shutil.copymode(target, draft)
            file.write(text.encode())
            file.flush()
            _sync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # Names the file, not its draft.
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    _sync_folder(target.parent)


def _check_replaceable(target: Path) -> None:
    """A rename asks only the folder's leave, so by itself it would replace a device or a read-only file."""
    if not target.exists():
        return
    if not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not an ordinary file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def _remove_abandoned_drafts(folder: Path) -> None:
    with contextlib.suppress(OSError):
        for draft in folder.glob(_DRAFT.format("*")):
            with contextlib.suppress(OSError):  # It may be another user's, or just have been renamed.
                if time.time() - draft.lstat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    draft.unlink()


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
