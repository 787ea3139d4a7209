"""Gives language models' perplexity with all their matrix products in a narrow format.

    pip install transformers
    python examples/python/perplexity.py --format e4m3fn

The models come from Hugging Face, and the text from Python's own manual.
"""

import argparse
import math
import statistics
from pydoc_data.topics import topics

import torch
import transformers
from torch import Tensor, nn

import axfp
import axfp.torch

MODELS = ["distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"]
TOPICS = ["objects", "execmodel", "exceptions", "import", "types", "debugger"]


@torch.no_grad()
def loss(model: nn.Module, ids: Tensor) -> float:
    return nn.functional.cross_entropy(model(ids).logits[0, :-1], ids[0, 1:]).item()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--models", nargs="+", default=MODELS)
    parser.add_argument("--format", default="e4m3fn")
    parser.add_argument("--core", default="exact")
    parser.add_argument("--tokens", type=int, default=256, help="of each of the six passages")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args()

    dot = axfp.Dot(options.format, core=options.core)
    for name in options.models:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        texts = [" ".join(topics[topic].split()) for topic in TOPICS]
        passages = [
            tokenizer(text, return_tensors="pt", truncation=True, max_length=options.tokens)
            for text in texts
        ]
        plain = transformers.AutoModelForCausalLM.from_pretrained(name).float().to(options.device)
        exact, rough = (
            [loss(model, passage.input_ids.to(options.device)) for passage in passages]
            for model in (plain, axfp.torch.convert(plain, dot))
        )
        before, after = (math.exp(statistics.mean(losses)) for losses in (exact, rough))
        rises = [math.expm1(y - x) for x, y in zip(exact, rough, strict=True)]
        print(
            f"{name}: {before:.2f} in fp32, {after:.2f} in {options.format}: "
            f"{after / before - 1:+.1%} (by passage, {min(rises):+.1%} to {max(rises):+.1%})",
            flush=True,
        )


if __name__ == "__main__":
    main()
