"""Keywords give the same typed request as the command line. same_line_test.cpp has the rest."""

import json
import shlex
from pathlib import Path
from typing import Any

import pytest

import axfp
from axfp import _core

CASES = json.loads((Path(__file__).parents[1] / "request/same_lines.json").read_text())
UNITS = {"mul": axfp.Mul, "cosh": axfp.Cosh, "convert": axfp.Convert, "dot": axfp.Dot}


class Parsed(Exception):
    """Carries a request out of a call, before anything is loaded or run."""


def stop(request: Any, *_: Any) -> None:
    raise Parsed(request)


def request_made_by(call: Any, keywords: dict[str, Any]) -> Any:
    with pytest.raises(Parsed) as parsed:
        call(**keywords)
    return parsed.value.args[0]


@pytest.mark.parametrize(("line", "keywords"), CASES["designs"])
def test_a_unit_asks_for_the_design_of_the_command(
    line: str, keywords: dict[str, Any], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(_core, "Design", stop)
    words = shlex.split(line)
    design = request_made_by(UNITS[words[0]], keywords).design
    assert design == _core.VerifyRequest(words).design
    assert design != _core.VerifyRequest(words[:1]).design


@pytest.mark.parametrize(
    ("method", "line", "keywords"),
    [("verify", *case) for case in CASES["jobs"] + CASES["verify"]]
    + [("error", *case) for case in CASES["error"]],
)
def test_a_call_makes_the_request_of_the_command(
    method: str, line: str, keywords: dict[str, Any], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(_core.Design, method, lambda _, request: stop(request))
    words = shlex.split(line)
    kind = _core.VerifyRequest if method == "verify" else _core.ErrorRequest
    request = request_made_by(getattr(UNITS[words[0]](), method), keywords)
    assert request == kind(words)
    assert request != kind(words[:1])
