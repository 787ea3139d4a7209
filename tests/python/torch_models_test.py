"""Whole models: which layers are taken, what is reported, and the samples."""

import copy
import inspect
import io
from collections import OrderedDict
from typing import Any

import numpy as np
import pytest
import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

import axfp
import axfp.torch
from axfp.torch import MissedProductWarning, check, convert, record, using, watching
from helpers import assert_same_bits, faulty_rtl, lopsided_dot

pytestmark = pytest.mark.filterwarnings("error::axfp.torch.MissedProductWarning")

MITCHELL = axfp.Dot("bf16", core="mitchell")
IMAGES = torch.linspace(-2, 2, 4 * 2 * 36).view(4, 2, 6, 6)


def small_cnn() -> Any:
    torch.manual_seed(1)
    convolution = nn.Conv2d(2, 4, 3, stride=2, padding=1, groups=2)
    body = nn.Sequential(convolution, nn.BatchNorm2d(4), nn.ReLU(inplace=True), nn.Flatten())
    head = nn.Sequential(nn.Linear(36, 8), nn.ReLU(inplace=True), nn.Linear(8, 3))
    return nn.Sequential(OrderedDict(body=body, head=head)).eval()


def test_the_plain_model_stays_plain_and_shares_its_weights() -> None:
    plain = small_cnn()
    before = plain(IMAGES)
    converted = convert(plain, MITCHELL)
    assert not torch.equal(converted(IMAGES), before)
    assert_same_bits(plain(IMAGES), before)

    optimiser = torch.optim.SGD(plain.parameters(), lr=0.1)
    converted(IMAGES).sum().backward()
    optimiser.step()
    converted.double()
    torch.testing.assert_close(converted.state_dict(), plain.state_dict(), rtol=0, atol=0)
    assert not torch.equal(plain(IMAGES.double()).float(), before)


def test_checkpoints_are_interchangeable_and_copies_work() -> None:
    converted = convert(small_cnn(), MITCHELL)
    small_cnn().load_state_dict(converted.state_dict())
    converted.load_state_dict(small_cnn().state_dict())

    file = io.BytesIO()
    torch.save(converted, file)
    file.seek(0)
    expected = converted(IMAGES)
    others = [torch.load(file, weights_only=False), copy.deepcopy(converted)]
    nn.init.zeros_(converted.head[2].weight)
    for other in others:
        assert_same_bits(other(IMAGES), expected)
    assert list(inspect.signature(converted.forward).parameters) == ["input"]


def test_the_longest_name_gives_a_layer_its_design() -> None:
    plain, lopsided = small_cnn(), lopsided_dot()
    converted = convert(plain, {"head.2": None, "*": MITCHELL, "head": lopsided})
    with using(MITCHELL):
        hidden = plain.body(IMAGES)
    with using(lopsided):
        hidden = plain.head[:2](hidden)
    expected = plain.head[2](hidden)
    assert_same_bits(converted(IMAGES), expected)
    with using(axfp.Dot("e5m2")) as products:
        assert_same_bits(converted(IMAGES), expected)
    assert products.taken == {"conv2d in body.0": 1, "linear in head.0": 1}
    assert_same_bits(convert(converted, {"*": None})(IMAGES), plain(IMAGES))


def test_mistakes_are_refused() -> None:
    with pytest.raises(axfp.InputError, match="has the name 'haed':"):
        convert(small_cnn(), {"haed": MITCHELL, "body.1": MITCHELL})
    with pytest.raises(axfp.InputError, match="has the name 'body.1'"):
        convert(small_cnn(), {"body.1": MITCHELL}, everything=False)
    with pytest.raises(axfp.InputError, match="backward is"):
        convert(small_cnn(), MITCHELL, backward="rough")  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="axfp.Dot"):
        convert(small_cnn(), axfp.Mul())  # type: ignore[arg-type]
    with pytest.raises(RuntimeError, match="channels"):
        convert(small_cnn(), MITCHELL)(torch.ones(1, 3, 6, 6))
    with pytest.raises(axfp.InputError, match=r"\(4, 64\) and \(36, 8\)"):
        convert(small_cnn(), MITCHELL)(torch.ones(4, 2, 8, 8))


def test_a_layer_without_a_design_is_reported() -> None:
    with pytest.warns(MissedProductWarning, match="convolution in body.0$"):
        convert(small_cnn(), {"head": MITCHELL})(IMAGES)


@pytest.mark.parametrize("mode", [torch.enable_grad, torch.no_grad, torch.inference_mode])
def test_attention_is_taken_unless_only_layers_are_asked_for(mode: Any) -> None:
    layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True).eval()
    x = torch.randn(2, 5, 8)
    with mode():
        with pytest.warns(MissedProductWarning, match="attention.* in self_attn"):
            convert(layer, MITCHELL, everything=False)(x)
        with using(MITCHELL) as products:
            y = layer(x)
        assert products.taken == {"linear": 4, "scaled_dot_product_attention": 1}
        assert_same_bits(convert(layer, MITCHELL)(x), y)
        with using(axfp.Dot("fp32")):
            close = [layer(x), *layer.self_attn(x, x, x)]
        torch.testing.assert_close(close, [layer(x), *layer.self_attn(x, x, x)])


def test_other_operators_and_exact_gradients_are_not_reported() -> None:
    with using(MITCHELL) as products:
        larger = nn.functional.interpolate(IMAGES, scale_factor=1.0, mode="bilinear")
        small_cnn()(larger).sum().backward()
    assert (products.taken.total(), products.missed) == (3, {})


def test_ctrl_c_leaves_pytorch_as_it_was() -> None:
    class Stop(nn.Linear):
        def forward(self, input: Tensor) -> Tensor:
            raise KeyboardInterrupt

    x = torch.full((2, 2), 1.5)
    with pytest.raises(KeyboardInterrupt):
        convert(nn.Sequential(Stop(2, 2)), MITCHELL)(x)
    assert (x @ x)[0, 0] == 4.5


@pytest.mark.parametrize("reentrant", [False, True])
def test_recomputed_activations_are_approximate_too(reentrant: bool) -> None:
    model, gradients = convert(small_cnn(), MITCHELL), []
    for run in (model, lambda x: checkpoint(model, x, use_reentrant=reentrant)):
        x = IMAGES.clone().requires_grad_()
        with watching():
            run(x).square().sum().backward()
        gradients.append(x.grad)
    assert_same_bits(*gradients)


def test_a_recording_weighs_each_multiplication_alike() -> None:
    def model() -> None:
        torch.full((3, 10), 2.0) @ torch.full((10, 10), 3.0)
        nn.functional.conv1d(
            torch.full((1, 1, 50), 5.0), torch.full((1, 1, 2), 7.0), padding="same"
        )

    pairs = record(model, file="operands.npy", pairs=20_000)
    found, counts = np.unique(pairs, axis=0, return_counts=True)
    assert found.tolist() == [[0, 7], [2, 3], [5, 7]]
    np.testing.assert_allclose(counts / 20_000, [1 / 400, 300 / 400, 99 / 400], atol=0.01)

    mul = axfp.Mul("bf16", core="mitchell")
    errors = mul(*pairs.T)[pairs[:, 0] > 0] / pairs.prod(1)[pairs[:, 0] > 0] - 1
    assert mul.error(operands="operands.npy").bias == pytest.approx(errors.mean(), rel=1e-4)


def test_a_recording_has_what_the_unit_sees() -> None:
    plain, results = small_cnn(), []
    record(lambda: results.append(plain(IMAGES)), pairs=1)
    torch.testing.assert_close(results[0], plain(IMAGES))
    pairs = record(convert(plain, axfp.Dot("e4m3fn"), scale=True), IMAGES, pairs=5000)
    assert all(224 < largest <= 448 for largest in abs(pairs).max(0))
    with pytest.raises(axfp.InputError, match="no matrix product"):
        record(nn.ReLU(), IMAGES)


@pytest.mark.parametrize("scale", [False, True])
def test_a_pass_agrees_with_the_rtl(scale: bool) -> None:
    report = check(convert(small_cnn(), MITCHELL, scale=scale), IMAGES, samples=20)
    assert report, str(report)
    assert (report.products, report.results) == (3, 20 + 20 + 12)
    assert report.operations == 20 * 9 + 20 * 36 + 12 * 8


def test_a_fault_in_the_rtl_fails_the_check() -> None:
    rtl = faulty_rtl(
        "axfp_dot.sv", "{2'b01, normalise_q.fraction}", "{2'b01, ~normalise_q.fraction}"
    )
    with using(MITCHELL):
        report = check(small_cnn(), IMAGES, rtl_dir=rtl)
    assert not report
    assert str(report).startswith("FAIL")
    first = report.mismatches[0]
    assert MITCHELL.matmul(first.a, first.b, first.c) == first.in_model != first.in_engine


def test_a_check_fails_if_a_layer_has_no_design() -> None:
    report = check(convert(small_cnn(), {"head": MITCHELL}), IMAGES, engine="model")
    assert not report
    assert (report.missed, report.mismatches) == ({"convolution in body.0": 1}, [])


def test_a_check_fails_if_a_product_gives_nothing_but_nans() -> None:
    model, x = convert(nn.Linear(4, 2), MITCHELL), torch.full((500, 4), torch.nan)
    report = check(model, x, engine="model")
    assert not report and report.only_nans == {"linear": 1}
    x[-1] = 1
    assert check(model, x, samples=2, engine="model")


def test_a_check_of_nothing_is_refused() -> None:
    with pytest.raises(axfp.InputError, match="nothing to check"), using(None):
        check(small_cnn(), IMAGES)
