"""A Scrapy downloader middleware that puts each HTML response's tags into its body."""

from __future__ import annotations

import logging
from dataclasses import fields
from typing import TYPE_CHECKING

from scrapy.http import TextResponse

from . import Engine, Extraction, Refusal

if TYPE_CHECKING:
    from scrapy import Request, Spider
    from scrapy.crawler import Crawler
    from scrapy.http import Response

__all__ = ["MetaspliceMiddleware"]

logger = logging.getLogger(__name__)


class MetaspliceMiddleware:
    """Give it an order below 580 in `DOWNLOADER_MIDDLEWARES`, so that it runs after decompression
    (590) and after Scrapy has looked for a meta refresh (580).

    `METASPLICE_ENABLED` (true by default) turns it on or off for a spider, and a request's
    `meta["metasplice"]` overrules that. `METASPLICE_OPTIONS` holds the arguments of `Engine`.
    An HTML response's `Extraction` is left in `meta["metasplice_extraction"]`.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._enabled = crawler.settings.getbool("METASPLICE_ENABLED", True)
        self._engine = Engine(**crawler.settings.getdict("METASPLICE_OPTIONS"))

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> MetaspliceMiddleware:
        """Scrapy's constructor."""
        return cls(crawler)

    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Response:
        """The response with its tags, or as it came if it is not HTML or cannot be converted."""
        # Redirects, retries and spiders copy a request's meta to the next one.
        request.meta.pop("metasplice_extraction", None)
        enabled = request.meta.get("metasplice", self._enabled)
        # Bytes added to a range would shift all that follows it.
        if not enabled or not isinstance(response, TextResponse) or response.status == 206:
            return response
        try:
            return self._convert(request, response)
        except Refusal as refusal:
            self._count("refused")
            logger.warning("Left %s unchanged: %s", response, refusal)
        except Exception:
            self._count("errors")
            logger.exception("Left %s unchanged", response)
        return response

    def _convert(self, request: Request, response: TextResponse) -> Response:
        spliced = self._engine.process(
            response.body,
            content_type=(response.headers.get("Content-Type") or b"").decode("latin-1"),
            url=response.url,
            # Scrapy knows labels that browsers do not, such as cp949.
            fallback_charset=response.encoding,
        )
        if not spliced.is_html:
            return response
        request.meta["metasplice_extraction"] = Extraction(
            **{field.name: getattr(spliced, field.name) for field in fields(Extraction)}
        )
        self._count("pages")
        self._count("tags", len(spliced.tags))
        for warning in spliced.warnings:
            self._count(f"warnings/{warning.kind}")
        if spliced.page == response.body:
            return response

        self._count("changed")
        headers = response.headers.copy()
        if "Content-Length" in headers:
            headers["Content-Length"] = str(len(spliced.page))
        return response.replace(body=spliced.page, headers=headers, encoding=response.encoding)

    def _count(self, name: str, count: int = 1) -> None:
        if self._crawler.stats is not None:
            self._crawler.stats.inc_value(f"metasplice/{name}", count)
