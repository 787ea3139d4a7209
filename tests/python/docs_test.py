"""The manual's sessions give the output that it shows, and its links lead somewhere."""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest

from axfp._program import PROGRAM
from helpers import ROOT, needs

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages_with(text: str) -> list[object]:
    return [pytest.param(page, id=page.name) for page in PAGES if text in page.read_text()]


@pytest.fixture(autouse=True)
def as_in_a_clone(in_empty_folder: None, monkeypatch: pytest.MonkeyPatch) -> None:
    for name in ("examples", "rtl", "tests"):
        Path(name).symlink_to(ROOT / name)
    Path("build").symlink_to(PROGRAM.parent)
    monkeypatch.setenv("PATH", f"{PROGRAM.parent}:{os.environ['PATH']}")


@pytest.mark.parametrize("page", pages_with("```pycon"))
def test_python_sessions(page: Path) -> None:
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert failed == 0 and tried > 0


@pytest.mark.parametrize("page", pages_with("```console"))
def test_shell_sessions(page: Path) -> None:
    blocks = "".join(re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL))
    for step in re.split(r"^\$ ", blocks, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        run = subprocess.run(
            command,
            shell=True,
            check=False,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        needs("install qflow-tech-" not in run.stdout, "a cell library")
        # Notices depend on what the cache holds, so they count only where the manual shows some.
        printed = run.stdout if "axfp: " in shown else re.sub(r"(?m)^axfp: .*\n", "", run.stdout)
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("…"))
        matches = re.fullmatch(pattern, " ".join(printed.split())) if shown else run.returncode == 0
        assert matches, f"$ {command}\n{run.stdout}"


@pytest.mark.parametrize("page", pages_with("]("))
def test_links(page: Path) -> None:
    for path, anchor in re.findall(r"\]\((?!https:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            anchors = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
            assert anchor in anchors, f"{path}#{anchor}"
