"""A Windows job holds a process and all that it starts, even after the process has ended."""

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

_SET_QUOTA_AND_TERMINATE = 0x0101

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
_jobs: dict[int, wintypes.HANDLE] = {}


def begin(pid: int) -> None:
    job = _jobs[pid] = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
    process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
    _kernel.AssignProcessToJobObject(job, process)
    _kernel.CloseHandle(process)


def end(pid: int) -> None:
    if job := _jobs.pop(pid, None):
        _kernel.TerminateJobObject(job, 1)
        _kernel.CloseHandle(job)
