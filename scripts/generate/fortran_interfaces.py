"""Writes a function's Fortran interface, in each form that docs/fortran.md lists.

All forms bind the C function itself, so they compile to no code.
"""

from __future__ import annotations

import re
import textwrap
from dataclasses import replace

from .model import Api, Function, Variable

# Fortran has no unsigned integers.
SCALARS = {
    "char": "character(kind=c_char)",
    "int": "integer(c_int)",
    "unsigned": "integer(c_int)",
    "unsigned long long": "integer(c_long_long)",
    "int32_t": "integer(c_int32_t)",
    "int64_t": "integer(c_int64_t)",
    "uint64_t": "integer(c_int64_t)",
    "size_t": "integer(c_size_t)",
    "float": "real(c_float)",
    "double": "real(c_double)",
    "float2": "complex(c_float_complex)",
    "double2": "complex(c_double_complex)",
    "rocsparse_float_complex": "complex(c_float_complex)",
    "rocsparse_double_complex": "complex(c_double_complex)",
}
POINTER = "type(c_ptr)"

# The names of the pointers to one number, among the types that arrays have too.
ONE_NUMBER = re.compile(
    r"""
    alpha | beta | c | s | result | threshold | fraction_?[tT]o_?[cC]olor
    | tol | tolerance | host_tol | boost_tol | boost_val
    | position | ncolors | niter | (host_)?nmaxiter | ell_width | divided_by_zero
    | nnzb?_?C | (bsr|csr)_?[nN]nzb?(_?[dD]evhost)? | nnz_?[tT]otal\w+ | pBufferSizeInBytes
    | batch_?[cC]ount | index | function_line | version
    """,
    re.VERBOSE,
)
# A pointer to a mutable int64_t is always a getter's result.
ARRAY_TYPE = re.compile(
    r"(const )?(int|rocsparse_int|int32_t|float|double|\w+[cC]omplex)\*|const int64_t\*"
)
# hipSPARSE declares these inputs without const.
INPUTS = ("tol", "boost_val")


def fortran_types(api: Api) -> dict[str, str]:
    """For each type that has a name in C."""
    types = {name: f"type({name})" for name in api.structs}
    types.update(dict.fromkeys(api.enums, "integer(c_int)"))
    types.update(SCALARS)
    for name, meaning in api.typedefs.items():
        while meaning in api.typedefs:
            meaning = api.typedefs[meaning]
        types[name] = fortran_type(types, meaning)
    return types


def fortran_type(types: dict[str, str], c_type: str) -> str:
    if "(*)" in c_type:
        return "type(c_funptr)"
    return POINTER if c_type.endswith("*") else types[re.sub(r"^const ", "", c_type)]


def target_of(parameter: Variable) -> str | None:
    """What a pointer points to, if Fortran has a type for it."""
    target = parameter.type[:-1]
    is_typed = parameter.type.endswith("*") and target not in ("void", "const void")
    return target if is_typed else None


def is_array(parameter: Variable) -> bool:
    """Text counts as one value, since a Fortran string is a scalar."""
    return bool(ARRAY_TYPE.fullmatch(parameter.type)) and not ONE_NUMBER.fullmatch(parameter.name)


def is_variable_in_base_form(function: Function, parameter: Variable) -> bool:
    if function.name.startswith("hipsparse"):
        is_generic = any(re.search("(Sp|Dn)(Mat|Vec)", each.type) for each in function.parameters)
        return "buffersize" in parameter.name.lower() and not is_generic
    if is_runtime(function):
        return parameter.type != "char*"
    return function.name in ("rocsparse_get_version", "rocsparse_get_git_rev")


def is_variable_upstream(function: Function) -> bool:
    name = function.name.replace("_", "").lower()
    return name.endswith(("getversion", "getgitrev", "getgitrevision", "getpointermode"))


def is_runtime(function: Function) -> bool:
    return bool(re.match("hip[A-Z]", function.name))


def dummy(types: dict[str, str], function: Function, parameter: Variable, form: str) -> str:
    name, target = parameter.name, target_of(parameter)
    by_value = f"{fortran_type(types, parameter.type)}, value :: {name}"
    if target is None:
        return by_value
    its_type = fortran_type(types, target)
    # Not intent(out): a refused call leaves the variable as it was.
    if its_type == POINTER:
        return f"{POINTER}, intent(inout) :: {name}"

    is_const = target.startswith("const ")
    intent = "in" if is_const or name in INPUTS else "inout"
    # A target, because the library may keep the address or use it on a stream.
    scalar = f"{its_type}, intent({intent}), target :: {name}"
    # hipSPARSE declares many arrays without const that it only reads.
    array = f"{its_type}, {'intent(in), ' * is_const}target :: {name}(*)"
    # Where only a few results are variables, text is an array of characters, as upstream has it.
    result = array if target == "char" else scalar
    if form == "base":
        return result if is_variable_in_base_form(function, parameter) else by_value
    if form == "addresses":
        return result if is_variable_upstream(function) else by_value
    if not is_array(parameter):
        return scalar
    return array if form == "arrays" else by_value


def specifics(types: dict[str, str], function: Function) -> dict[str, list[str]]:
    """The dummy arguments of each form that differs from those before it, by the form's name."""
    forms = ["base"] if is_runtime(function) else ["base", "addresses", "variables", "arrays"]
    found: dict[str, list[str]] = {}
    for form in forms:
        dummies = [dummy(types, function, parameter, form) for parameter in function.parameters]
        if dummies not in found.values():
            found[f"{function.name}_{form}" if found else function.name] = dummies
    return found


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def interface_body(types: dict[str, str], function: Function, dummies: list[str]) -> list[str]:
    kind = "subroutine" if function.returns == "void" else "function"
    names = ", ".join(parameter.name for parameter in function.parameters)
    head = textwrap.wrap(f"{kind} {function.name}({names})", 90, subsequent_indent=" " * 8)
    body = [f"    bind(c, name='{function.symbol}')", "import", "implicit none"]
    if kind == "function":
        body.append(f"{fortran_type(types, function.returns)} :: {function.name}")
    return [*(f"{line} &" for line in head), *indented(body + dummies), f"end {kind}"]


def interface(types: dict[str, str], function: Function, wrappers: list[str]) -> list[str]:
    """It is generic if there are several forms, or wrappers in the same module."""
    forms = specifics(types, function)
    lines = []
    # In gfortran 12, a c_loc that came through a module matches an input of any type. It tries the
    # last form first, so those that take addresses go last.
    for name, dummies in reversed(forms.items()):
        lines += interface_body(types, replace(function, name=name), dummies)
    lines += [f"module procedure {name}" for name in wrappers]
    head = f"interface {function.name}" if len(forms) > 1 or wrappers else "interface"
    return ["", head, *indented(lines), "end interface"]
