"""Plots a language model's perplexity against the area and the energy of each product.

    pip install matplotlib transformers
    python examples/python/block_formats.py --out out/blocks

The model comes from Hugging Face, and the text from Python's own manual. Every matrix product of
the model runs on each design, and its energy is that of its gates on the model's own operands.
"""

import argparse
import json
import math
import statistics
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import matplotlib.pyplot as plt
import torch
import transformers
from matplotlib.ticker import ScalarFormatter
from torch import Tensor, nn

import axfp
import axfp.torch

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PASSAGE_TOKENS = 256

#: Each takes 32 products at a time, and sums in fp32.
FORMATS: dict[str, dict[str, Any]] = {
    "bf16": {"format": "bf16"},
    "FP8": {"format": "e4m3fn"},
    "MXFP8": {"format": "mxfp8"},
    "MXFP6": {"format": "mxfp6"},
    "W4A8": {"format": "mxfp8", "format_b": "mxfp4"},
    "NVFP4": {"format": "nvfp4"},
    "MXFP4": {"format": "mxfp4"},
}
VARIANTS: dict[str, dict[str, Any]] = {
    "exact, 20 bits": {"align": 20},
    "exact, 10 bits": {"align": 10},
    "Mitchell, 10 bits": {"align": 10, "core": "mitchell"},
}
MARKERS = dict(zip(VARIANTS, "os^", strict=True))


def passages_of(count: int) -> Tensor:
    """Spread evenly over the manual's topics."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    texts = [" ".join(topics[name].split()) for name in sorted(topics)]
    starts = [ids[:PASSAGE_TOKENS] for ids in tokenizer(texts, verbose=False).input_ids]
    whole = [ids for ids in starts if len(ids) == PASSAGE_TOKENS]
    if not 2 <= count <= len(whole):
        raise SystemExit(f"--passages is from 2 to {len(whole)}")
    return torch.tensor([whole[k * len(whole) // count] for k in range(count)])


def losses(model: nn.Module, passages: Tensor) -> list[float]:
    return [
        nn.functional.cross_entropy(model(ids[None]).logits[0, :-1], ids[1:]).item()
        for ids in passages
    ]


def rise(found: list[float], in_fp32: list[float]) -> dict[str, float]:
    """The perplexity, and the ends of a 95% interval for its ratio to fp32's, by passages."""
    differences = [y - x for x, y in zip(in_fp32, found, strict=True)]
    count = len(differences)
    # Student's quantile, by the first two terms of its expansion.
    quantile = 1.96 + 2.37 / (count - 1) + 2.82 / (count - 1) ** 2
    margin = quantile * statistics.stdev(differences) / math.sqrt(count)
    mean = statistics.mean(found)
    ends = {"perplexity": mean, "low": mean - margin, "high": mean + margin}
    return {name: math.exp(loss) for name, loss in ends.items()}


def plot(rows: list[dict[str, Any]], in_fp32: float, labels: dict[str, str], file: Path) -> None:
    plt.rcParams["svg.fonttype"] = "none"
    figure, panels = plt.subplots(1, 2, figsize=(10, 4.2), layout="constrained", sharey=True)
    for panel, (cost, label) in zip(panels, labels.items(), strict=True):
        panel.axhline(in_fp32, color="grey", linestyle=":", label="fp32")
        for row in rows:
            value = row["perplexity"]
            panel.errorbar(
                row[cost],
                value,
                [[value - row["low"]], [row["high"] - value]],
                marker=MARKERS[row["variant"]],
                color=f"C{list(FORMATS).index(row['format'])}",
            )
        panel.set(xlabel=label, yscale="log")
        panel.yaxis.set_major_formatter(ScalarFormatter())
        panel.yaxis.set_minor_formatter(ScalarFormatter())
    for number, name in enumerate(FORMATS):
        panels[0].plot([], [], color=f"C{number}", label=name)
    for name, marker in MARKERS.items():
        panels[0].plot([], [], marker, color="black", label=name)
    panels[0].set(ylabel="SmolLM2-135M's perplexity")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    figure.savefig(file)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--out", type=Path, default="out/blocks")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--passages", type=int, default=20, help=f"of {PASSAGE_TOKENS} tokens each")
    parser.add_argument("--liberty", help="a cell library, for um^2 and fJ")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args()

    options.out.mkdir(parents=True, exist_ok=True)
    passages = passages_of(options.passages).to(options.device)
    plain = transformers.AutoModelForCausalLM.from_pretrained(MODEL).float().to(options.device)
    in_fp32 = losses(plain, passages)
    print(f"fp32: {math.exp(statistics.mean(in_fp32)):.2f} over {passages.numel():,} tokens")
    rows = []
    for name in options.formats:
        for variant, changes in VARIANTS.items():
            dot = axfp.Dot(**FORMATS[name], **changes, terms=32, round="zero")
            model = axfp.torch.convert(plain, dot)
            energy = axfp.torch.energy(
                model, passages[:1, :64], liberty=options.liberty, mappings=1, no_verify=True
            )
            cost = energy.costs[dot]
            row: dict[str, Any] = {"format": name, "variant": variant, "energy": energy.per_mac}
            row |= {"area": cost.area_per_product, **rise(losses(model, passages), in_fp32)}
            rows.append(row)
            print(
                "{format:6} {variant:18} {perplexity:6.2f} ({low:.2f} to {high:.2f}), "
                "area {area:,.0f}, energy {energy:,.0f}".format(**row),
                flush=True,
            )
    (options.out / "rows.json").write_text(json.dumps(rows, indent=1))
    labels = {
        "area": f"area for each product, in {cost.area_unit}",
        "energy": f"energy for each product, in {energy.unit}",
    }
    plot(rows, math.exp(statistics.mean(in_fp32)), labels, options.out / "blocks.svg")
    print(f"Plot: {options.out / 'blocks.svg'}")


if __name__ == "__main__":
    main()
