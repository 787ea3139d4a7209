"""The commands' JSON reports, as objects."""

from __future__ import annotations

import json
from typing import Any, Self


class Report(dict[str, Any]):
    """A JSON object whose keys are attributes too. `str()` gives what the command prints."""

    _text: str | None = None

    @classmethod
    def _parse(cls, document: str, text: str) -> Self:
        report = cls(json.loads(document, object_hook=Report))
        report._text = text.rstrip("\n")
        return report

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"the report has no '{name}', only {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __str__(self) -> str:
        return repr(self) if self._text is None else self._text


class Verdict(Report):
    """The report of `verify` or `prove`. It is true only if it passed, so it can be asserted."""

    def __bool__(self) -> bool:
        return bool(self["passed"])
