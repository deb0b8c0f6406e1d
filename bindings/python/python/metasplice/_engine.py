"""The engine."""

from __future__ import annotations

from functools import partial
from mmap import mmap
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._mapping import Mapping
from ._results import Extraction, Spliced, Warning

if TYPE_CHECKING:
    from ._native import Findings, Hints

Page = bytes | bytearray | memoryview | mmap | str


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
        return self._native.inject(*_input(page, content_type, charset, url))

    def extract(
        self,
        page: Page,
        *,
        content_type: str | None = None,
        charset: str | None = None,
        url: str | None = None,
    ) -> Extraction:
        """The page's tags and warnings."""
        return Extraction(*_typed(self._native.extract(*_input(page, content_type, charset, url))))

    def process(
        self,
        page: Page,
        *,
        content_type: str | None = None,
        charset: str | None = None,
        url: str | None = None,
    ) -> Spliced:
        """What `inject` and `extract` give, from one pass."""
        output, findings = self._native.process(*_input(page, content_type, charset, url))
        return Spliced(*_typed(findings), output)


def _input(
    page: Page, content_type: str | None, charset: str | None, url: str | None
) -> tuple[bytes, Hints]:
    if isinstance(page, str):
        # Any declared charset describes the bytes that this text was decoded from.
        page, charset = _encoded(page), "utf-8"
    elif not isinstance(page, bytes):
        try:
            # A copy, since another thread could change it while the GIL is released.
            page = bytes(memoryview(page))
        except TypeError:
            raise TypeError(f"page must be bytes or str, not {type(page).__name__}") from None
    return page, (content_type, charset, url)


def _encoded(text: str) -> bytes:
    """Surrogates become bytes that are not UTF-8, which the engine reads as U+FFFD and keeps."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")


def _typed(findings: Findings) -> tuple[list[tuple[str, str]], list[Warning], bool]:
    tags, warnings, is_html = findings
    return tags, [Warning(*warning) for warning in warnings], is_html
