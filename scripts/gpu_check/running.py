"""Runs the package's programs with the toolkit's libraries, a log and a deadline."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from gpu_check import Failure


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


@dataclass(frozen=True)
class Runner:
    """Runs the programs of one phase, with one log and one deadline."""

    package: Path
    mock: Path | None
    log: Path
    deadline: float

    @property
    def backend(self) -> str:
        return "cpu" if self.mock else "cuda"

    def environment(self) -> dict[str, str]:
        folders = [self.package / "lib", os.environ.get("LD_LIBRARY_PATH")]
        folders += [find_library("cusparse"), find_library("cublas")]
        search_path = ":".join(str(folder) for folder in folders if folder)
        # With the back end named, the library fails where it would otherwise choose the CPU.
        return os.environ | {"LD_LIBRARY_PATH": search_path, "RUKH_BACKEND": self.backend}

    def run(self, command: list[str], most_seconds: float = float("inf"), **more: str) -> Outcome:
        seconds = min(self.deadline - time.monotonic(), most_seconds)
        if seconds <= 0:
            return Outcome("", "no time was left")
        with self.log.open("ab", buffering=0) as log, tempfile.TemporaryDirectory() as scratch:
            log.write(os.fsencode(f"$ {shlex.join(command)}\n"))
            start = log.tell()
            process = subprocess.Popen(
                command,
                cwd=scratch,
                env=self.environment() | more,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            error = wait_for(process, seconds)
        return Outcome(self.log.read_bytes()[start:].decode(errors="replace"), error)

    def run_bench(self, flags: list[str], most_seconds: float = float("inf")) -> Outcome:
        preload = {"LD_PRELOAD": str(self.mock)} if self.mock else {}
        return self.run([f"{self.package}/bin/rocsparse-bench", *flags], most_seconds, **preload)


def wait_for(process: subprocess.Popen[bytes], seconds: float) -> str | None:
    """Gives the reason if the process failed."""
    try:
        status = process.wait(seconds)
        return f"exit status {status}" if status != 0 else None
    except subprocess.TimeoutExpired:
        return f"stopped after {seconds:.0f} s"
    finally:
        # The whole group, or the sanitizer's child would keep the card busy under later phases.
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(2)
