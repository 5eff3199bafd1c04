"""A process and its descendants as one group, which is killed when this process ends, even if that is by a kill."""

from __future__ import annotations

import subprocess
import sys
from typing import IO, Any, cast

POPEN_OPTIONS: dict[str, Any]
"""How to start a process that a group is to adopt."""

if sys.platform == "win32":
    import ctypes
    import struct

    _SUSPENDED, _EXTENDED_LIMITS, _KILL_ON_CLOSE, _ALL_ACCESS = 0x4, 9, 0x2000, 0x1F0FFF
    # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only its flags set.
    _LIMITS = struct.pack("2qI2NIN2I6Q4N", 0, 0, _KILL_ON_CLOSE, *[0] * 16)
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)

    # It starts suspended, so that it can start nothing before it is in the job.
    POPEN_OPTIONS = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | _SUSPENDED}

    class Group:
        """A job object, which Windows kills when its one handle is closed."""

        def __init__(self) -> None:
            self._job = _checked(_kernel.CreateJobObjectW(None, None))
            _checked(_kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, _LIMITS, len(_LIMITS)))

        def adopt(self, pid: int) -> None:
            process = _checked(_kernel.OpenProcess(_ALL_ACCESS, False, pid))
            try:
                _checked(_kernel.AssignProcessToJobObject(self._job, process))
            finally:
                ctypes.WinDLL("ntdll").NtResumeProcess(process)
                _kernel.CloseHandle(process)

        def kill(self) -> None:
            _kernel.CloseHandle(self._job)

    def _checked(result: int) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

else:
    import os
    import signal
    from contextlib import suppress

    # The guard's input ends when this process does. So does that of the group, which gets a moment to act on it.
    _GUARD = "import os, sys, time; group = int(sys.stdin.read()); time.sleep(0.5); os.killpg(group, 9)"

    POPEN_OPTIONS = {"start_new_session": True}

    class Group:
        """A process group, with a guard: a small process that kills it if this one cannot."""

        def __init__(self) -> None:
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _GUARD],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **POPEN_OPTIONS,
            )
            self._pid: int | None = None
            self.pipe = cast("IO[bytes]", self._guard.stdin)

        def adopt(self, pid: int) -> None:
            self._pid = pid
            self.pipe.write(b"%d" % pid)

        def kill(self) -> None:
            if self._pid:
                with suppress(ProcessLookupError, PermissionError):  # It is empty, or on macOS has only zombies.
                    os.killpg(self._pid, signal.SIGKILL)
            with self._guard:
                self._guard.kill()
