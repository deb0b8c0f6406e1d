"""Pages and chunks as the native half takes them."""

from __future__ import annotations

from mmap import mmap
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._native import Hints

Buffer = bytes | bytearray | memoryview | mmap
Page = Buffer | str


def with_hints(
    page: Page, content_type: str | None, charset: str | None, url: str | None
) -> tuple[bytes, Hints]:
    if isinstance(page, str):
        # Any declared charset describes the bytes that this text was decoded from.
        page, charset = _encoded(page), "utf-8"
    return as_bytes(page, "page must be bytes or str"), (content_type, charset, url)


def as_bytes(buffer: Buffer, rule: str) -> bytes:
    if isinstance(buffer, bytes):
        return buffer
    try:
        # A copy, since another thread could change it while the GIL is released.
        return bytes(memoryview(buffer))
    except TypeError:
        raise TypeError(f"{rule}, not {type(buffer).__name__}") from None


def _encoded(text: str) -> bytes:
    """Surrogates become bytes that are not UTF-8, which the engine reads as U+FFFD and keeps."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")
