"""The recording's file. docs/recorders.md describes the steps under "Sharing the file"."""

from __future__ import annotations

import contextlib
import os
import stat
import sys

from .common import say

MOST_PROCESSES = 10_000  # Under one `hitlens record`.
HEADER_BYTES = 256  # A recording names its format within these.


def write_all(file: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(file, rest):]


def try_lock(file: int) -> bool:
    """False if another process has the lock. A device such as /dev/null is shared by every program."""
    if sys.platform != "win32" and not stat.S_ISCHR(os.fstat(file).st_mode):
        import fcntl
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)  # Some disks have no locks.
    return True


class Output:
    """It waits for the first tick, so that a launcher or a worker that only imports pygame leaves the file alone."""

    def __init__(self, path: str) -> None:
        is_stream = os.path.exists(path) and not os.path.isfile(path)
        self.path = self.target = os.path.abspath(path) if is_stream else os.path.realpath(path)
        looked_after = os.path.normpath(os.environ.get("HITLENS_PARTS_OF", ""))
        self.parts = os.environ.get("HITLENS_PARTS") if looked_after in (self.target, os.path.abspath(path)) else None
        self.file = -1
        self.size = 0  # What was written.
        self.parents_lines: tuple[str, int] | None = None  # After a fork: the parent's file, and its size then.

    def open(self, path: str, flags: int = 0) -> int:
        return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0) | flags, 0o666)

    def close(self) -> None:
        if self.file >= 0:
            os.close(self.file)
        self.file = -1

    def write(self, data: bytes) -> None:
        if self.size:
            write_all(self.file, data)
        else:
            data = self.header_and_art_of_parent() + data
            self.write_first(data)
        self.size += len(data)

    def take_number(self) -> int:
        """Of the processes that rename the marker at once, only one succeeds. Gives 0 if there is no marker."""
        for number in range(1, MOST_PROCESSES + 1) if self.parts else ():
            with contextlib.suppress(OSError):
                os.rename(f"{self.parts}/next-{number}", f"{self.parts}/next-{number + 1}")
                return number
        return 0

    def may_replace(self, number: int) -> bool:
        """A game that outlives its `hitlens record` gets no number, and the file then holds that record's runs."""
        if self.parts:
            return number > 0
        if self.target.lower().endswith(".jsonl") or not os.path.isfile(self.target):
            return True
        with open(self.target, "rb") as file:
            head = file.read(HEADER_BYTES)
        return not head or b"hitlens-recording" in head

    def write_first(self, data: bytes) -> None:
        number = self.take_number()
        self.path = f"{self.parts}/{number}.jsonl" if number > 1 else self.target
        self.file = self.open(self.path)
        old = os.fstat(self.file)
        is_free = self.may_replace(number) and try_lock(self.file) and not (self.parents_lines and old.st_size)
        if is_free and not (stat.S_ISREG(old.st_mode) and old.st_size):
            write_all(self.file, data)
            # If it is longer, a recorder that takes no lock began at the same moment.
            if not stat.S_ISREG(old.st_mode) or os.fstat(self.file).st_size <= len(data):
                return
        if not stat.S_ISREG(old.st_mode):
            raise OSError(0, "another process is recording to it")
        with os.fdopen(self.file, "ab") as old_file:  # Its lock lasts until the new file has its name.
            self.file = -1
            self.write_beside(data, stat.S_IMODE(old.st_mode))
            if sys.platform == "win32":
                old_file.close()
            if is_free:
                self.move_into_place(f"{self.parts}/0.jsonl" if number == 1 else None)
        if self.path != self.target:
            say(f"{self.target} is not replaced, so this run goes to {self.path}")

    def write_beside(self, data: bytes, mode: int) -> None:
        self.path = f"{self.target}.{os.urandom(6).hex()}.jsonl"
        self.file = self.open(self.path, os.O_EXCL)
        try:
            write_all(self.file, data)
        except OSError:
            self.close()
            os.remove(self.path)
            raise
        try_lock(self.file)
        with contextlib.suppress(OSError):
            os.chmod(self.path, mode)

    def move_into_place(self, old_name: str | None) -> None:
        if sys.platform == "win32":  # It does not rename an open file.
            self.close()
        if old_name:
            with contextlib.suppress(OSError):
                os.rename(self.target, old_name)
        with contextlib.suppress(OSError):
            os.replace(self.path, self.target)
            self.path = self.target
        if self.file < 0:
            self.file = self.open(self.path)

    def leave_parent(self) -> None:
        """A forked child's ticks are a run of its own."""
        self.close()
        if self.size:
            self.parents_lines, self.size = (self.path, self.size), 0

    def header_and_art_of_parent(self) -> bytes:
        if not self.parents_lines:
            return b""
        path, size = self.parents_lines
        if not os.path.isfile(path):
            raise OSError(0, "a forked process lacks the art that its parent recorded")
        with open(path, "rb") as file:
            return b"".join(line for line in file.read(size).splitlines(True) if not line.startswith(b'{"tick"'))

    def report_failure(self) -> None:
        """Tells `hitlens record` that the recording is not whole."""
        if self.parts:
            with contextlib.suppress(OSError):
                os.remove(f"{self.parts}/whole")

    def end_with(self, line: bytes) -> None:
        """The disk may be full, so the line takes the place of the file's last bytes if it must."""
        with contextlib.suppress(OSError):
            return write_all(self.file, line)
        with contextlib.suppress(OSError):
            if os.path.isfile(self.path) and os.path.samestat(os.fstat(self.file), os.stat(self.path)):
                with open(self.path, "r+b", buffering=0) as file:
                    file.seek(-len(line), os.SEEK_END)
                    file.write(line)
