"""Gathers what a card's machine needs from a cuda build."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from gpu_check import Failure
from gpu_check.wheel import write_wheel

SCRIPTS = Path(__file__).resolve().parent.parent
PYTHON = SCRIPTS.parent / "clients/python"
PROGRAMS = [
    "rukh-test",
    "rukh-stress-test",
    "rocsparse-bench",
    "sample-fortran-rocsparse",
    "sample-fortran-hipsparse",
]
LIBRARY = "lib/librocsparse.so.1"
LIBRARY_IN_WHEEL = "rukh/librukh.so"
MAX_PACKAGE_MIB = 56
MAX_MATRICES = 8
NO_CACHES = shutil.ignore_patterns("__pycache__")
# glibc must match the loader, and CUDA the driver.
LEFT_TO_THE_MACHINE = re.compile(r"lib(c|m|mvec|dl|rt|pthread)\.so|lib(cuda|cusparse|cublas|nv)")
# PyTorch brings these or has loaded the machine's, which it may need to be newer than ours.
LEFT_TO_PYTORCH = re.compile(r"lib(stdc\+\+|gcc_s|gomp)\.so")


def needed_libraries(program: Path) -> dict[str, Path]:
    listing = subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout
    libraries = {}
    for name, place in re.findall(r"^\s*(\S+) => (.*?)(?: \(0x\w+\))?$", listing, re.MULTILINE):
        if LEFT_TO_THE_MACHINE.match(name) or "ld-linux" in name:
            continue
        if place == "not found":
            raise Failure(f"{program} needs {name}, which was not found")
        libraries[name] = Path(place)
    return libraries


def matrices_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.mtx"), *folder.glob("*.mtx.gz")])


def choose_matrices(folder: Path) -> list[Path]:
    """A few, spread evenly from the largest file to the smallest."""
    files = sorted(matrices_in(folder), key=lambda file: -file.stat().st_size)
    if not files:
        raise Failure(f"{folder} has no .mtx or .mtx.gz file")
    step = (len(files) - 1) / (MAX_MATRICES - 1)
    return sorted({files[round(i * step)] for i in range(MAX_MATRICES)})


def hipified_programs() -> list[str]:
    """From the sources, so that a program that was not built is missed."""
    folder = SCRIPTS.parent / "clients/tests/compat/hipified"
    sources = sorted([*folder.glob("*.c"), *folder.glob("*.cpp")])
    if not sources:
        raise Failure("pack with the copy of this script that is in the checkout")
    return [f"hipified-{source.stem}" for source in sources]


def pack_python(package: Path, version: str) -> None:
    """Moves the library into the wheel, so that it travels once, and compressed."""
    library = package / LIBRARY
    files = {LIBRARY_IN_WHEEL: library}
    for name in needed_libraries(library):
        if not LEFT_TO_PYTORCH.match(name):
            files[f"rukh/{name}"] = package / "lib" / name
    for source in sorted(PYTHON.glob("rukh/**/*.py")):
        files[source.relative_to(PYTHON).as_posix()] = source
    for folder in ("tests", "examples"):
        shutil.copytree(PYTHON / folder, package / "python" / folder, ignore=NO_CACHES)
    write_wheel(package / "python", version, files)
    library.unlink()


def unpack_library(package: Path) -> None:
    """Puts it back for the package's programs. A run that is killed leaves no half of it."""
    library = package / LIBRARY
    if not library.exists():
        with zipfile.ZipFile(next(package.glob("python/*.whl"))) as wheel:
            partial = library.with_name("partial")
            partial.write_bytes(wheel.read(LIBRARY_IN_WHEEL))
        partial.replace(library)


def cached(build: Path, variable: str) -> str | None:
    cache = build / "CMakeCache.txt"
    text = cache.read_text() if cache.is_file() else ""
    found = re.search(rf"^{variable}:\w+=(.*)$", text, re.MULTILINE)
    return found[1] if found else None


def pack(build: Path, matrix_folder: Path | None) -> None:
    version = cached(build, "CMAKE_PROJECT_VERSION")
    if version is None or cached(build, "RUKH_BACKEND") != "cuda":
        raise Failure(f"{build} is not a cuda build")
    binaries = {}
    for name in [*PROGRAMS, *hipified_programs()]:
        program = build / "bin" / name
        if not program.is_file():
            raise Failure(f"{program} has not been built")
        binaries[f"bin/{name}"] = program
        for library, place in needed_libraries(program).items():
            binaries[f"lib/{library}"] = place
    data = []
    if matrix_folder is not None:
        # A README holds the matrices' credits.
        data = [*choose_matrices(matrix_folder), *matrix_folder.glob("README*")]

    package = build / "gpu-check"
    shutil.rmtree(package, ignore_errors=True)
    for folder in ("bin", "lib", "matrices"):
        (package / folder).mkdir(parents=True)
    for name, source in binaries.items():
        subprocess.run(["strip", "--strip-unneeded", "-o", package / name, source], check=True)
    for file in data:
        shutil.copyfile(file, package / "matrices" / file.name)
    shutil.copy(SCRIPTS / "gpu-check", package)
    shutil.copytree(SCRIPTS / "gpu_check", package / "gpu_check", ignore=NO_CACHES)
    pack_python(package, version)

    mib = sum(file.stat().st_size for file in package.rglob("*")) / 2**20
    if mib >= MAX_PACKAGE_MIB:
        shutil.rmtree(package)
        raise Failure(
            f"the package has {mib:.1f} MiB, and must stay under {MAX_PACKAGE_MIB}; build for the "
            "card's architecture alone, as with `./install.sh --test --backend cuda -a sm_90`, "
            "or give smaller matrices"
        )
    print(f"Packed {mib:.1f} MiB. On the card: {package}/gpu-check run --out FOLDER")
