import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_the_same_random_tensors() -> None:
    if torch := sys.modules.get("torch"):
        torch.manual_seed(1)
