"""Writes the coverage page, which compares the API with upstream's names in interface/upstream/."""

from __future__ import annotations

import re

from .model import GENERATED, PREFIXES, ROOT, Api, Interface

INTRODUCTION = f"""\
<!-- {GENERATED} -->
# Coverage

Which functions of ROCm 6.3 to 10.1 exist in Rukh, among them those that a later release removed.
Names leave out their prefix, and `[sdcz]gthr` stands for `sgthr`, `dgthr`, `cgthr` and `zgthr`.
"""


def upstream_groups(library: str) -> dict[str, set[str]]:
    """Upstream's names without their prefix, by the group in which its manual lists them."""
    text = (ROOT / f"interface/upstream/{library}.txt").read_text(encoding="utf-8")
    groups = {}
    for group, body in re.findall(r"^(\w+):\n((?: .*\n)*)", text, re.MULTILINE):
        families = re.findall(r"(?:\[(\w+)\])?(\w+)", body)
        groups[group] = {letter + rest for letters, rest in families for letter in letters or [""]}
    return groups


def fold(names: set[str]) -> str:
    families: dict[str, str] = {}
    for name in names:
        precisions = "sdcz" if name[0].islower() else "SDCZ"
        letters = "".join(letter for letter in precisions if letter + name[1:] in names)
        if name[0] in letters and len(letters) > 1:
            families[f"[{letters}]{name[1:]}"] = name[1:]
        else:
            families[name] = name
    ordered = sorted(families, key=lambda family: (families[family].lower(), family))
    return " ".join(f"`{family}`" for family in ordered)


def section(title: str, api: Api) -> str:
    prefix, groups = PREFIXES[title.lower()], upstream_groups(title.lower())
    here = {function.name[len(prefix) :] for function in api.functions}
    upstream = set().union(*groups.values())
    lines = [f"## {title}", ""]
    lines += [f"{len(here & upstream)} of {len(upstream)} functions. The prefix is `{prefix}`.", ""]
    lines += ["| Group | Count | In Rukh | Missing |", "|---|---|---|---|"]
    for group, names in sorted(groups.items()):
        count = f"{len(names & here)} of {len(names)}"
        lines.append(f"| {group} | {count} | {fold(names & here)} | {fold(names - here)} |")
    if here - upstream:
        lines += ["", f"Beyond upstream's headers: {fold(here - upstream)}."]
    return "\n".join(lines) + "\n"


def page(interface: Interface) -> str:
    rocsparse = section("rocSPARSE", interface.rocsparse)
    return "\n".join([INTRODUCTION, rocsparse, section("hipSPARSE", interface.hipsparse)])
