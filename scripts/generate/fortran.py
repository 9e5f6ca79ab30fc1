"""Writes the Fortran modules for the public headers. docs/fortran.md states the rules."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from .fortran_interfaces import SCALARS, fortran_type, fortran_types, indented, interface, specifics
from .fortran_runtime import ARRAY_CODE, ARRAY_PROCEDURES, array_forms, checks
from .model import GENERATED, Api, Interface, Struct, Variable

# Real HIP's layout changes with its version. The name is first in all, and none is this large.
REAL_HIP_PROPERTIES = Struct([Variable("name", "char[256]"), Variable("rest", "int64_t[512]")], "")


def interfaces(types: dict[str, str], api: Api) -> list[str]:
    return [
        line
        for function in api.functions
        for line in interface(types, function, array_forms(function.name))
    ]


def constants(api: Api) -> list[str]:
    lines = []
    for enum, values in api.enums.items():
        members = [f"enumerator :: {name} = {value}" for name, value in values.items()]
        lines += ["", f"enum, bind(c) ! {enum}", *indented(members), "end enum"]
    flags = [f"integer(c_int), parameter :: {name} = {value}" for name, value in api.flags.items()]
    return [*lines, "", *flags] if flags else lines


def component(types: dict[str, str], field: Variable) -> str:
    element, _, length = field.type.rstrip("]").partition("[")
    return f"{fortran_type(types, element)} :: {field.name}" + (f"({length})" if length else "")


def derived_types(types: dict[str, str], api: Api) -> list[str]:
    """For the structs that a function takes, other than complex numbers."""
    taken = " ".join(each.type for function in api.functions for each in function.parameters)
    lines = []
    for name, struct in api.structs.items():
        if name not in SCALARS and re.search(rf"\b{name}\b", taken):
            components = [component(types, field) for field in struct.fields]
            lines += ["", f"type, bind(c) :: {name}", *indented(components), "end type"]
    return lines


def module(name: str, uses: list[str], body: list[str], procedures: str = "") -> str:
    head = ["use, intrinsic :: iso_c_binding", *(f"use {used}" for used in uses), "implicit none"]
    contains = ["", "contains", *indented(procedures.splitlines())] if procedures else []
    return "\n".join([f"module {name}", *indented(head + body), *contains, "end module", ""])


def check_names(everything: Api) -> None:
    """A compiler finds a clash between two modules only in the program that uses both."""
    types = fortran_types(everything)
    names = [name for function in everything.functions for name in specifics(types, function)]
    names += [name for values in everything.enums.values() for name in values]
    for name, count in Counter(name.lower() for name in [*names, *everything.flags]).items():
        if count > 1 or len(name) > 63:
            raise SystemExit(f"{name}: Fortran needs at most 63 characters, unique in any case")


def under_own_symbols(api: Api) -> Api:
    return replace(api, functions=[replace(each, symbol=each.name) for each in api.functions])


def modules(api: Interface, real_hip: bool) -> dict[str, list[str]]:
    """The modules of each file, by its path in the installed include folder."""
    types = fortran_types(api.everything)
    rocsparse, rukh, hipsparse = api.rocsparse, api.rukh, api.hipsparse
    hip, hipblas = api.hip, api.hipblas
    if real_hip:
        hip = replace(under_own_symbols(hip), structs={"hipDeviceProp_t": REAL_HIP_PROPERTIES})
        hipblas = under_own_symbols(hipblas)
    private = [f"private :: {name}" for name in ARRAY_PROCEDURES]
    runtime = ["", *private, *interfaces(types, hip)]
    extensions = constants(rukh) + derived_types(types, rukh) + interfaces(types, rukh)
    return {
        "rocsparse/rocsparse_enums.f90": [module("rocsparse_enums", [], constants(rocsparse))],
        "rocsparse/rocsparse.f90": [
            module("rocsparse", ["rocsparse_enums"], interfaces(types, rocsparse))
        ],
        "rocsparse/hipfort_rocsparse.f90": [
            module("hipfort_rocsparse_enums", ["rocsparse_enums"], []),
            module("hipfort_rocsparse", ["rocsparse"], []),
        ],
        "rukh/rukh.f90": [module("rukh", ["rocsparse"], extensions)],
        "rukh/hipfort.f90": [
            module("hipfort_enums", [], constants(hip)),
            module("hipfort_types", [], derived_types(types, hip)),
            module("hipfort", ["hipfort_enums", "hipfort_types"], runtime, ARRAY_CODE),
            module("hipfort_hipblas", [], constants(hipblas) + interfaces(types, hipblas)),
            checks(api),
        ],
        "hipsparse/hipsparse_enums.f90": [module("hipsparse_enums", [], constants(hipsparse))],
        "hipsparse/hipsparse.f90": [
            module("hipsparse", ["hipsparse_enums"], interfaces(types, hipsparse))
        ],
        # Not a wrapper of the module above, so that each compiles without the other.
        "hipsparse/hipfort_hipsparse.f90": [
            module("hipfort_hipsparse_enums", [], constants(hipsparse)),
            module(
                "hipfort_hipsparse",
                ["hipfort_enums", "hipfort_hipsparse_enums"],
                interfaces(types, hipsparse),
            ),
        ],
    }


def files(api: Interface, real_hip: bool) -> dict[str, str]:
    check_names(api.everything)
    heading = f"! {GENERATED} Rukh's C headers document each name.\n"
    return {name: "\n".join([heading, *each]) for name, each in modules(api, real_hip).items()}
