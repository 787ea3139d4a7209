"""Runs a pretrained transformer and a ResNet on several designs, and plots quality against area.

    pip install matplotlib scikit-image timm transformers
    python examples/python/quality_against_area.py --out out/quality

The models come from Hugging Face. The areas come from `axfp sweep`, which needs Yosys.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import matplotlib.pyplot as plt
import skimage.data
import timm
import torch
import transformers

import axfp
import axfp.torch

Measure = Callable[[axfp.Dot | None], float]


def sweep(cores: str, mants: str, folder: Path) -> list[dict[str, Any]]:
    """A row for each bf16 dot unit, with its area: one multiplier and one fp32 adder."""
    command = [sys.executable, "-m", "axfp", "sweep", "dot", "--format", "bf16", "--no-verify"]
    command += ["--core", cores, "--mant", mants, "--samples", "1000", "--out", str(folder)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    rows: list[dict[str, Any]] = json.loads((folder / "sweep.json").read_text())["rows"]
    return rows


def perplexity(tokens: int, device: str) -> Measure:
    """Measures the perplexity of DistilGPT2 on Python's manual."""
    name = "distilbert/distilgpt2"
    model = transformers.AutoModelForCausalLM.from_pretrained(name).to(device).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    text = " ".join(topics["objects"].split())
    ids = tokenizer(text, return_tensors="pt", truncation=True, max_length=tokens).input_ids
    ids = ids.to(device)

    def measure(dot: axfp.Dot | None) -> float:
        converted = model if dot is None else axfp.torch.convert(model, dot)
        logits = converted(ids).logits
        return torch.nn.functional.cross_entropy(logits[0, :-1], ids[0, 1:]).exp().item()

    return measure


def agreement(count: int, device: str) -> Measure:
    """How often ResNet-18 names the class that it names in fp32, on crops of photographs."""
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).to(device).eval()
    photographs = [
        getattr(skimage.data, name)() for name in ("astronaut", "cat", "coffee", "rocket")
    ]
    mean, std = (torch.tensor(model.pretrained_cfg[name]) for name in ("mean", "std"))
    torch.manual_seed(1)
    crops = []
    for number in range(count):
        pixels = (torch.tensor(photographs[number % len(photographs)]) / 255 - mean) / std
        top, left = (int(torch.randint(size - 224, ())) for size in pixels.shape[:2])
        crops.append(pixels[top : top + 224, left : left + 224].permute(2, 0, 1))
    images = torch.stack(crops).to(device)
    classes = model(images).argmax(1)

    def measure(dot: axfp.Dot | None) -> float:
        converted = model if dot is None else axfp.torch.convert(model, dot)
        return 100 * float((converted(images).argmax(1) == classes).double().mean())

    return measure


def plot(rows: list[dict[str, Any]], exact: dict[str, float], file: Path) -> None:
    plt.rcParams["svg.fonttype"] = "none"
    figure, panels = plt.subplots(1, len(exact), figsize=(10, 4), layout="constrained")
    for panel, (quality, of_fp32) in zip(panels, exact.items(), strict=True):
        panel.axhline(of_fp32, color="grey", linestyle=":", label="fp32")
        for core in dict.fromkeys(row["core"] for row in rows):
            points = [
                (row["area"], row[quality], row["mant"]) for row in rows if row["core"] == core
            ]
            panel.plot(*list(zip(*points, strict=True))[:2], "o-", label=core)
            for area, value, mant in points:
                panel.annotate(
                    f"M = {mant}", (area, value), (4, 4), textcoords="offset points", size=8
                )
        panel.margins(0.12)
        panel.set(xlabel=f"area of a bf16 dot unit, in {rows[0]['area_unit']}", ylabel=quality)
    panels[0].legend()
    figure.savefig(file)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--out", type=Path, default="out/quality")
    parser.add_argument("--cores", default="exact,drum,mitchell,mbm")
    parser.add_argument("--mants", default="4,7")
    parser.add_argument("--tokens", type=int, default=256)
    parser.add_argument("--images", type=int, default=32)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args()

    torch.backends.cudnn.allow_tf32 = False
    rows = sweep(options.cores, options.mants, options.out / "sweep")
    measures = {
        "DistilGPT2's perplexity": perplexity(options.tokens, options.device),
        "ResNet-18's agreement, %": agreement(options.images, options.device),
    }

    def show(name: str, area: object, qualities: dict[str, Any]) -> None:
        cells = (f"{qualities[quality]:{len(quality)}.1f}" for quality in measures)
        print(f"{name:15}{area:>7}", *cells, sep="  ", flush=True)

    print(f"{'design':15}{'area':>7}", *measures, sep="  ")
    exact = {quality: measure(None) for quality, measure in measures.items()}
    show("fp32", "", exact)
    for row in rows:
        dot = axfp.Dot("bf16", core=row["core"], mant=row["mant"])
        row |= {quality: measure(dot) for quality, measure in measures.items()}
        show(f"{row['core']}, M = {row['mant']}", f"{row['area']:.0f}", row)
    plot(rows, exact, options.out / "quality.svg")
    print(f"Plot: {options.out / 'quality.svg'}")


if __name__ == "__main__":
    main()
