"""Prunes a GPT-2 by magnitude, and compares it on Rukh with the same weights in dense layers."""

import argparse
import copy
import io
import time

import torch
from torch import Tensor
from torch.nn import Module
from torch.nn.utils import prune
from transformers import AutoModelForCausalLM
from transformers.pytorch_utils import Conv1D

import rukh

TOKENS = 1, 16, 128, 512
ROUNDS = 5
# Of the largest logit. Rounding alone stays far below it in f32.
TOLERANCE = 1e-4


def pruned(name: str, sparsity: float) -> Module:
    """Without training afterwards its text is poor, but its time and size are a real model's."""
    model: Module = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    for layer in model.modules():
        if isinstance(layer, Conv1D):
            prune.l1_unstructured(layer, "weight", sparsity)
            prune.remove(layer, "weight")
    return model


def check_logits(dense: Module, sparse: Module, tokens: Tensor) -> None:
    expected, actual = (model(tokens).logits for model in (dense, sparse))
    error = float((actual - expected).abs().max() / expected.abs().max())
    if not error <= TOLERANCE:
        raise SystemExit(f"the logits differ by {error:.1e} of the largest")
    print(f"The logits agree within {error:.1e} of the largest.\n")


def mebibytes(model: Module) -> float:
    file = io.BytesIO()
    torch.save(model.state_dict(), file)
    return file.tell() / 2**20


def milliseconds(model: Module, tokens: Tensor) -> float:
    """To predict the next token."""
    start = time.perf_counter()
    model(tokens, logits_to_keep=1)
    return 1000 * (time.perf_counter() - start)


def print_row(name: str, dense: float, sparse: float) -> None:
    print(f"| {name} | {dense:.1f} | {sparse:.1f} | {dense / sparse:.2f}x |")


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="distilbert/distilgpt2", help="name or folder")
    parser.add_argument("--sparsity", type=float, default=0.9)
    arguments = parser.parse_args()
    if not 0 <= arguments.sparsity <= 1:
        parser.error("--sparsity must be from 0 to 1")

    dense = pruned(arguments.model, arguments.sparsity)
    sparse = rukh.nn.sparsify(copy.deepcopy(dense))

    torch.manual_seed(0)
    vocabulary = dense.get_parameter("transformer.wte.weight").shape[0]
    tokens = torch.randint(vocabulary, (1, max(TOKENS)))
    check_logits(dense, sparse, tokens)
    print("| | Dense | Rukh | Ratio |\n|---|---|---|---|")
    print_row("State, MiB", mebibytes(dense), mebibytes(sparse))
    blocks = (model.get_submodule("transformer.h") for model in (dense, sparse))
    print_row("State without the embeddings, MiB", *map(mebibytes, blocks))
    for count in TOKENS:
        # The models take turns, and each keeps its best round.
        prompt = tokens[:, :count]
        rounds = [[milliseconds(model, prompt) for model in (dense, sparse)] for _ in range(ROUNDS)]
        print_row(f"Prompt of {count}, ms", *map(min, zip(*rounds, strict=True)))


if __name__ == "__main__":
    main()
