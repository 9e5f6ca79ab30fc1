"""Reads the public headers as a C compiler sees them. The build runs this on Python 3.8."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = {
    "rocsparse": "rocsparse/**/*.h",
    "rukh": "rukh/*.h",
    "hip": "rukh/hip-stand-in/hip/*.h",
    "hipsparse": "hipsparse/**/*.h",
    "hipblas": "rukh/hip-stand-in/hipblas/*.h",
}


@dataclass(frozen=True)
class Variable:
    """A parameter, field or typedef. Its type reads as in a cast: `int[3]`, `void (*)(int)`."""

    name: str
    type: str


@dataclass(frozen=True)
class Function:
    name: str
    returns: str
    parameters: list[Variable]
    symbol: str


@dataclass(frozen=True)
class Struct:
    fields: list[Variable]
    attributes: str


@dataclass(frozen=True)
class Api:
    functions: list[Function]
    enums: dict[str, dict[str, int]]
    structs: dict[str, Struct]
    typedefs: dict[str, str]
    flags: dict[str, int]  # The runtime's macros, such as hipStreamNonBlocking.
    aliases: dict[str, str]  # The macros for the names that hipify leaves.


def c_lines(header: Path) -> Iterator[str]:
    """Without comments, and without the branches that are for C++ alone."""
    text = re.sub(r"/\*.*?\*/|//[^\n]*", " ", header.read_text(encoding="utf-8"), flags=re.DOTALL)
    taken: list[bool] = []
    for line in text.replace("\\\n", " ").splitlines():
        if line.startswith("#if"):
            taken.append(not re.match(r"#if(def | defined\(| )(__cplusplus|__HIPCC__)", line))
        elif line.startswith("#el"):
            taken[-1] = not taken[-1]
        elif line.startswith("#endif"):
            taken.pop()
        elif all(taken):
            yield line


def split(declarations: str) -> list[str]:
    """At the commas that are outside parentheses."""
    return [part.strip() for part in re.split(r",(?![^(]*\))", declarations)]


def variable(text: str) -> Variable:
    if callback := re.fullmatch(r"(.*?) ?\(\*(\w+)\)\((.*)\)", text):
        types = [re.sub(r"(?<=\*) \w+$", "", part) for part in split(callback[3])]
        return Variable(callback[2], f"{callback[1]} (*)({', '.join(types)})")
    found = re.fullmatch(r"(.+?) ?\b(\w+)(\[\d+\])?", text.strip())
    if found is None:
        raise ValueError(f"cannot read the declaration '{text}'")
    return Variable(found[2], found[1] + (found[3] or ""))


def function(text: str) -> Function:
    text, renamed = re.subn(r" RUKH_HIP_SYMBOL\(\w+\)", "", text)
    text = re.sub(r" RUKH_HIP_DEFAULT\(\w+\)", "", text)
    head, _, tail = text[:-1].partition("(")
    result = variable(head)
    parameters = [] if tail == "void" else [variable(part) for part in split(tail)]
    return Function(result.name, result.type, parameters, "rukh_" * renamed + result.name)


def enumerators(body: str) -> dict[str, int]:
    pairs = [part.partition("=") for part in split(body) if part]
    return {name.strip(): int(value, 0) for name, _, value in pairs}


def fields(body: str) -> Iterator[Variable]:
    for line in body.split(";")[:-1]:
        first, *others = split(line)
        yield variable(first)
        yield from (Variable(name, variable(first).type) for name in others)


def read(headers: Iterable[Path]) -> Api:
    lines = [line for header in headers for line in c_lines(header)]
    code = " ".join(" ".join(line for line in lines if not line.startswith("#")).split())
    enums = re.findall(r"typedef enum [^{;]*\{([^}]*)\} (\w+);", code)
    structs = re.findall(r"typedef struct (__attribute__\S+)?[^{;]*\{([^}]*)\} (\w+);", code)
    typedefs = [variable(text) for text in re.findall(r"typedef ([^{;]*);", code)]
    text = "\n".join(lines)
    flags = re.findall(r"^#define (hip[A-Z]\w*) +(\d\w*) *$", text, re.MULTILINE)
    aliases = re.findall(r"^#define (cusparse\w+) +(\w+) *$", text, re.MULTILINE | re.IGNORECASE)
    return Api(
        functions=[function(text) for text in re.findall(r"SPARSE_EXPORT ([^;]*);", code)],
        enums={name: enumerators(body) for body, name in enums},
        structs={name: Struct(list(fields(body)), mark) for mark, body, name in structs},
        typedefs={typedef.name: typedef.type for typedef in typedefs},
        flags={name: int(value, 0) for name, value in flags},
        aliases=dict(aliases),
    )


def read_parts(*parts: str) -> Api:
    """The headers of some of the FOLDERS."""
    return read(path for part in parts for path in sorted((ROOT / "include").glob(FOLDERS[part])))
