"""What a call gives, or raises."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._items import Items
from ._metadata import Meta, Metadata

if TYPE_CHECKING:
    from ._native import Findings, MetadataRow


@dataclass(frozen=True)
class Warning:
    """A fault in a page that did not stop its conversion. It is data, and is never raised."""

    kind: str
    """A stable name for logs and counters, such as `json_repaired`."""
    message: str
    offset: int
    """In bytes, from the start of the page."""
    line: int
    column: int


@dataclass(frozen=True)
class Extraction:
    """What was found in a page."""

    tags: list[tuple[str, str]]
    """Names and values, unescaped, in the order in which they are written."""
    warnings: list[Warning]
    is_html: bool
    """False for input that was passed over."""
    items: Items | None = field(default=None, kw_only=True)
    """None unless the engine has `items=True`."""
    metadata: Metadata | None = field(default=None, kw_only=True)
    """None unless the engine has `metadata=True`."""


@dataclass(frozen=True)
class Spliced(Extraction):
    """A page with its tags in it, and what was found."""

    page: bytes = field(repr=False)


class Refusal(Exception):
    """A page is past a limit. Pass such a page on as it is."""

    def __init__(self, message: str, limit: str, value: int) -> None:
        super().__init__(message, limit, value)
        self.limit = limit
        """The option to raise, such as `max_held_bytes`."""
        self.value = value
        """What that option was set to."""

    def __str__(self) -> str:
        return str(self.args[0])


def fields_of(findings: Findings) -> dict[str, Any]:
    """The arguments of `Extraction`."""
    tags, warnings, is_html, items, metadata = findings
    return {
        "tags": tags,
        "warnings": [Warning(*warning) for warning in warnings],
        "is_html": is_html,
        "items": items and Items(items),
        "metadata": metadata and _metadata(metadata),
    }


def _metadata(row: MetadataRow) -> Metadata:
    title, lang, canonical, meta, json = row
    return Metadata(title, lang, canonical, tuple(map(Meta._make, meta)), json)
