"""What a call gives, or raises."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ._items import Items
from ._metadata import Meta, Metadata

if TYPE_CHECKING:
    from ._native import Family, Findings, MetadataRow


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
class Document:
    """The classes of one item in a listing.

    >>> from metasplice import Engine, Mapping
    >>> page = "<p itemscope itemtype=Product><b itemprop=name>{}</b></p>"
    >>> engine = Engine(mapping=Mapping.builtin("products"), per_item=True)
    >>> [it.tags for it in engine.extract(page.format("Mug") + page.format("Jug")).documents]
    [[('title', 'Mug')], [('title', 'Jug')]]
    """

    id: str
    """No other document of the page has it, and it stays when the page changes its order."""
    tags: list[tuple[str, str]]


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
    documents: tuple[Document, ...] = field(default=(), kw_only=True)
    """With `per_item=True`, one for each item of a listing. Any other page has none."""
    explanation: str | None = field(default=None, kw_only=True)
    """With a mapping and `explain=True`, lines that say where each value came from."""
    # These two are not compared, so that a result equals one made of its tags and warnings.
    encoding: str | None = field(default=None, kw_only=True, compare=False)
    """What the page was read as, by its name in the Encoding Standard. None for a page that had
    nothing to read."""
    families: tuple[Family | None, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """For each of the tags, `microdata` or `jsonld`, or None for a class of a mapping."""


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


_Result = TypeVar("_Result", bound=Extraction)


def result_of(kind: type[_Result], findings: Findings, **more: object) -> _Result:
    """Passes by `__init__`, which in a frozen class costs a call for each field."""
    tags, families, warnings, is_html, encoding, items, metadata, documents, explanation = findings
    result = object.__new__(kind)
    vars(result).update(
        more,
        tags=tags,
        warnings=[Warning(*warning) for warning in warnings] if warnings else [],
        is_html=is_html,
        items=items and Items(items),
        metadata=metadata and _metadata(metadata),
        documents=tuple(Document(*document) for document in documents) if documents else (),
        explanation=explanation,
        encoding=encoding,
        families=families,
    )
    return result


def _metadata(row: MetadataRow) -> Metadata:
    title, lang, canonical, meta, json = row
    return Metadata(title, lang, canonical, tuple(Meta(*row) for row in meta), json)
