"""Runs the package's programs with the toolkit's libraries, a log and a deadline."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from gpu_check import Failure

Job = TypeVar("Job")

# Tests spend most of their time on the host, so several can share a card. Nothing timed does.
WORKERS = 4
# Of one program's output, so that a flood of failures leaves the archive small.
MAX_LOGGED_CHARACTERS = 200_000

# Once this is set, programs are stopped as if their time were up.
interrupted = threading.Event()


def toolkits() -> list[Path]:
    named = [Path(os.environ[name]) for name in ("CUDA_HOME", "CUDA_PATH") if name in os.environ]
    compiler = shutil.which("nvcc")
    beside_compiler = [Path(compiler).resolve().parent.parent] if compiler else []
    return [*named, *beside_compiler, Path("/usr/local/cuda")]


def find_library(name: str) -> Path | None:
    """The loader often knows nothing of a toolkit, and never of NVIDIA's Python packages."""
    folders = [toolkit / lib for toolkit in toolkits() for lib in ("lib64", "lib")]
    for packages in sys.path:
        folders += sorted(Path(packages).glob("nvidia/*/lib"))
    for folder in folders:
        if any(folder.glob(f"lib{name}.so.*")):
            return folder
    return None


def find_sanitizer() -> str:
    folders = [*os.get_exec_path(), *(str(toolkit / "bin") for toolkit in toolkits())]
    found = shutil.which("compute-sanitizer", path=os.pathsep.join(folders))
    if found is None:
        raise Failure("compute-sanitizer was not found")
    return found


@dataclass(frozen=True)
class Outcome:
    output: str
    error: str | None

    def fault(self, pattern: str, otherwise: str) -> str | None:
        """A program can end well without having done its work, so its output must show it did."""
        return self.error or (None if re.search(pattern, self.output) else otherwise)


@dataclass(frozen=True)
class Runner:
    """Runs the programs of one phase, with one log and one deadline."""

    package: Path
    mock: Path | None
    shrink: int
    log: list[str]
    deadline: float

    @property
    def backend(self) -> str:
        return "cpu" if self.mock else "cuda"

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def shrunk(self, rows: int) -> int:
        return max(rows // self.shrink, 1)

    def environment(self) -> dict[str, str]:
        folders = [self.package / "lib", os.environ.get("LD_LIBRARY_PATH")]
        folders += [find_library("cusparse"), find_library("cublas")]
        # With the back end named, the library fails where it would otherwise choose the CPU.
        return os.environ | {"LD_LIBRARY_PATH": search_path(folders), "RUKH_BACKEND": self.backend}

    def run(self, command: list[str], most_seconds: float = float("inf"), **more: str) -> Outcome:
        start = time.monotonic()
        seconds = min(self.seconds_left(), most_seconds)
        if seconds <= 0 or interrupted.is_set():
            outcome = Outcome("", "no time was left")
        else:
            outcome = run_for(seconds, command, self.environment() | more)
        line = shlex.join([*(f"{name}={value}" for name, value in more.items()), *command])
        ending = f"[{time.monotonic() - start:.1f} s: {outcome.error or 'done'}]"
        self.log.append(f"$ {line}\n{abridged(outcome.output)}{ending}\n")
        return outcome

    def run_bench(self, flags: list[str], most_seconds: float = float("inf")) -> Outcome:
        preload = {"LD_PRELOAD": str(self.mock)} if self.mock else {}
        return self.run([f"{self.package}/bin/rocsparse-bench", *flags], most_seconds, **preload)


def search_path(folders: Iterable[Path | str | None]) -> str:
    return os.pathsep.join(str(folder) for folder in folders if folder)


def side_by_side(run: Callable[[Job], Outcome], jobs: Iterable[Job]) -> list[Outcome]:
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(run, jobs))


def abridged(output: str) -> str:
    if len(output) <= MAX_LOGGED_CHARACTERS:
        return output
    half = MAX_LOGGED_CHARACTERS // 2
    return f"{output[:half]}\n[the middle is left out]\n{output[-half:]}"


def run_for(seconds: float, command: list[str], environment: dict[str, str]) -> Outcome:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryDirectory() as scratch:
        process = subprocess.Popen(
            command,
            cwd=scratch,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        error = wait_for(process, seconds)
        output.seek(0)
        return Outcome(output.read().decode(errors="replace"), error)


def wait_for(process: subprocess.Popen[bytes], seconds: float) -> str | None:
    """Gives the reason if the process failed."""
    start = time.monotonic()
    while (status := process.poll()) is None:
        waited = time.monotonic() - start
        if waited > seconds or interrupted.wait(0.005):
            # The whole group, or the sanitizer's child would keep the card busy under later phases.
            os.killpg(process.pid, signal.SIGKILL)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(2)
            return f"stopped after {waited:.0f} s"
    if status < 0:
        return signal.strsignal(-status) or f"signal {-status}"
    return f"exit status {status}" if status > 0 else None
