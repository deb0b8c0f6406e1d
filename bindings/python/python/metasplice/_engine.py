"""The engine."""

from __future__ import annotations

from functools import partial
from typing import Any, Literal

from . import _native
from ._chunked import Extractor, Injector, Writer
from ._input import Page, with_hints
from ._mapping import Mapping
from ._results import Extraction, Spliced, fields_of


class Engine:
    """Converts pages with one set of options, and reuses its memory from page to page.

    Threads may share an engine: the GIL is released while it works. It can be pickled. The
    arguments are the Rust library's `Options` and `Limits`; a limit left at None has its default.

    A page is `bytes`, which is read in place, another buffer, or `str`, which is converted as
    UTF-8 whatever it declares. `content_type` (with its parameters), `charset` and `url` pass
    what the crawler knows. Each method raises `Refusal` for a page that is past a limit.

    >>> engine = Engine(max_value_chars=4)
    >>> engine.extract("<p itemscope itemtype=Book><b itemprop=name>Emma II").tags
    [('microdata.schema-org.Book.name', 'Emma')]
    """

    def __init__(
        self,
        *,
        only: Literal["microdata", "jsonld"] | None = None,
        keep_references: bool = False,
        resolve_urls: bool = False,
        strip_markup: bool = False,
        max_value_chars: int | None = None,
        strict_head: bool = False,
        mapping: Mapping | None = None,
        keep_own_tags: bool = False,
        items: bool = False,
        metadata: bool = False,
        max_held_bytes: int | None = None,
        max_tag_bytes: int | None = None,
        max_open_elements: int | None = None,
        max_item_depth: int | None = None,
        max_json_bytes: int | None = None,
        max_json_depth: int | None = None,
    ) -> None:
        options = dict(locals())
        del options["self"], options["mapping"]
        if not isinstance(mapping, Mapping | None):
            raise TypeError("mapping must come from Mapping.from_toml() or Mapping.builtin()")
        settings = [(name, str(value)) for name, value in options.items() if value is not None]
        self._native = _native.Engine(settings, mapping._source if mapping else None)
        self._arguments = {**options, "mapping": mapping}

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._arguments), ()

    def inject(
        self,
        page: Page,
        *,
        content_type: str | None = None,
        charset: str | None = None,
        url: str | None = None,
    ) -> bytes:
        """The page with its tags in it."""
        return self._native.inject(*with_hints(page, content_type, charset, url))

    def extract(
        self,
        page: Page,
        *,
        content_type: str | None = None,
        charset: str | None = None,
        url: str | None = None,
    ) -> Extraction:
        """The page's tags and warnings, and its items and metadata if the options ask for them."""
        findings = self._native.extract(*with_hints(page, content_type, charset, url))
        return Extraction(**fields_of(findings))

    def process(
        self,
        page: Page,
        *,
        content_type: str | None = None,
        charset: str | None = None,
        url: str | None = None,
    ) -> Spliced:
        """What `inject` and `extract` give, from one pass."""
        output, findings = self._native.process(*with_hints(page, content_type, charset, url))
        return Spliced(page=output, **fields_of(findings))

    def extractor(
        self, *, content_type: str | None = None, charset: str | None = None, url: str | None = None
    ) -> Extractor:
        """`extract` for a page that comes in chunks. Any number may be open at once."""
        return Extractor(_native.Stream(self._native, (content_type, charset, url), False))

    def injector(
        self,
        out: Writer,
        *,
        content_type: str | None = None,
        charset: str | None = None,
        url: str | None = None,
    ) -> Injector:
        """`process` for a page that comes in chunks. The output goes to `out.write`."""
        return Injector(_native.Stream(self._native, (content_type, charset, url), True), out)
