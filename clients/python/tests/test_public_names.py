"""The package and its examples use only PyTorch's public names, which outlast a release."""

import ast
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).parents[1]
SOURCES = sorted([*ROOT.glob("rukh/**/*.py"), *ROOT.glob("examples/*.py")])
# These have no public equivalent. A comment at each use says why.
EXCEPTIONS = {"nn.py": {"_apply", "_load_from_state_dict"}, "_sparse_tensors.py": {"_indices"}}
NAMED_TUPLES = {"_asdict", "_fields", "_replace"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def defined_names(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def used_names(source):
    """Yields the attributes, the parts of absolute imports, and the methods that are defined."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            for path in getattr(node, "module", ""), *(alias.name for alias in node.names):
                yield from path.split(".")
        elif isinstance(node, ast.ClassDef):
            yield from (each.name for each in node.body if isinstance(each, ast.FunctionDef))


def foreign_private_names(source):
    own = {name for path in SOURCES for name in defined_names(path.read_text())}
    # Overriding one of PyTorch's names, or assigning to it, does not make it the package's.
    own -= {*dir(torch), *dir(torch.Tensor), *dir(torch.nn.Module())}
    return set(filter(is_private, used_names(source))) - own - NAMED_TUPLES


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_no_private_name_of_another_package_is_used(path):
    assert foreign_private_names(path.read_text()) == EXCEPTIONS.get(path.name, set())


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("torch._C.DispatchKey", "_C"),
        ("import torch._dynamo.config", "_dynamo"),
        ("from torch._subclasses import FakeTensor", "_subclasses"),
        ("from torch import _assert_async as check", "_assert_async"),
        ("forward_ad._current_level", "_current_level"),
        ("x.t()._is_zerotensor()", "_is_zerotensor"),
        ("class Layer(Module):\n  def _save_to_state_dict(self): ...", "_save_to_state_dict"),
    ],
)
def test_each_kind_of_use_is_found(source, name):
    assert foreign_private_names(source) == {name}
