"""Small random models of Hugging Face. Nothing is downloaded."""

import copy
import re

import prune_gpt2
import pytest
import safetensors.torch
import torch
import transformers
from pruning import sparse_names, sparsify, with_operators, zero_most

import rukh

TOKENS = {"vocab_size": 40, "bos_token_id": 1, "eos_token_id": 2, "pad_token_id": 0}
SIZES = {**TOKENS, "hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}


def gpt2():
    return transformers.GPT2LMHeadModel(transformers.GPT2Config(**SIZES))


def bert():
    return transformers.BertForMaskedLM(transformers.BertConfig(**SIZES, intermediate_size=24))


def llama():
    return transformers.LlamaForCausalLM(transformers.LlamaConfig(**SIZES, intermediate_size=24))


def t5():
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 24, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(**TOKENS, **sizes, decoder_start_token_id=0)
    return transformers.T5ForConditionalGeneration(config)


def prompt():
    return torch.arange(3, 15).view(2, 6)


@torch.no_grad()
def logits(model):
    decoder = {"decoder_input_ids": prompt()} if model.config.is_encoder_decoder else {}
    return model.eval()(prompt(), **decoder).logits


# Only Llama's head is not tied.
@pytest.mark.parametrize(("build", "layers"), [(gpt2, 4), (bert, 7), (llama, 8), (t5, 16)])
def test_the_sparse_kernel_runs_in_eval_and_no_weight_is_built(build, layers):
    model = zero_most(build())
    expected = logits(model)
    logits(sparsify(model))
    actual, operators = with_operators(lambda: logits(model))
    assert operators == {"rukh::linear": layers}
    torch.testing.assert_close(actual, expected)


@pytest.mark.parametrize("build", [gpt2, llama, t5])
def test_it_generates_what_the_dense_model_does(build):
    dense = zero_most(build()).eval()
    options = {"max_new_tokens": 4, "output_logits": True, "return_dict_in_generate": True}
    sparse = sparsify(copy.deepcopy(dense))
    actual, expected = (model.generate(prompt(), **options) for model in (sparse, dense))
    assert torch.equal(actual.sequences, expected.sequences)
    torch.testing.assert_close(actual.logits, expected.logits)


def save_pretrained(model, path):
    model.save_pretrained(path.parent)


def save_file(model, path):
    safetensors.torch.save_file(model.state_dict(), path)


@pytest.mark.parametrize(
    ("build", "save"),
    [
        *((build, save_pretrained) for build in (gpt2, bert, llama, t5)),
        *((build, safetensors.torch.save_model) for build in (gpt2, bert, t5)),
        (llama, save_file),
    ],
)
def test_it_loads_into_a_fresh_model_through_safetensors(tmp_path, build, save):
    source, path = sparsify(zero_most(build())), tmp_path / "model.safetensors"
    save(source, path)
    model = rukh.nn.sparsify(build(), safetensors.torch.load_file(path))
    assert sparse_names(model) == sparse_names(source)
    assert torch.equal(logits(model), logits(source))


@pytest.mark.parametrize("build", [gpt2, t5])
def test_it_loads_into_a_model_without_storage(tmp_path, build):
    source, model = sparsify(zero_most(build())), build().to("meta")
    source.save_pretrained(tmp_path)
    model.tie_weights()
    rukh.nn.sparsify(model, safetensors.torch.load_file(tmp_path / "model.safetensors"))
    assert model.lm_head.weight is model.get_input_embeddings().weight
    assert torch.equal(logits(model), logits(source))


def test_from_pretrained_warns_of_the_weights_that_it_lacks(tmp_path, caplog, monkeypatch):
    sparsify(zero_most(gpt2())).save_pretrained(tmp_path)
    monkeypatch.setattr(transformers.logging.get_logger(), "propagate", True)
    transformers.GPT2LMHeadModel.from_pretrained(tmp_path)
    assert "c_fc.weight" in caplog.text
    assert "newly initialized" in caplog.text


@pytest.fixture
def example(tmp_path, monkeypatch):
    """The layers of its MLP are large enough to be replaced."""
    config = transformers.GPT2Config(**{**SIZES, "hidden_size": 160})
    transformers.GPT2LMHeadModel(config).save_pretrained(tmp_path)
    monkeypatch.setattr("sys.argv", ["prune_gpt2.py", str(tmp_path)])
    monkeypatch.setattr(prune_gpt2, "TOKENS", (1, 8))
    return prune_gpt2.main


def test_the_example_prints_size_and_time(example, capsys):
    example()
    printed = capsys.readouterr().out
    assert "The logits agree" in printed
    ratios = dict(re.findall(r"(?m)^\| (.+?) \|.* (\S+)x \|$", printed))
    assert float(ratios["State without the embeddings, MiB"]) > 2
    assert "Prompt of 8, ms" in ratios


def test_the_example_fails_on_wrong_logits(example, monkeypatch):
    monkeypatch.setattr("rukh.nn.sparsify", zero_most)
    with pytest.raises(SystemExit, match="logits differ"):
        example()
