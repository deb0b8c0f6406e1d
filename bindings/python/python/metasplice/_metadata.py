"""What a page says of itself outside its items."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Meta:
    """One name and value of a page's `Metadata`."""

    name: str
    """Its `name`, one name of its `property`, or a link's `rel`, in lower case."""
    value: str
    """Its `content`, or a link's `href`, trimmed. It may be empty."""
    offset: int
    """Of its tag, in bytes."""
    attributes: tuple[tuple[str, str], ...]
    """All of its tag's, with their names in lower case and their values as written."""


@dataclass(frozen=True)
class Metadata:
    """Open Graph, Twitter cards, Dublin Core and other named `<meta>` tags, and a page's title,
    language and canonical link.

    >>> from metasplice import Engine
    >>> page = "<title>Emma</title><meta name=OG:Type content=book>"
    >>> metadata = Engine(metadata=True).extract(page).metadata
    >>> metadata.title, metadata.values("og:type")
    ('Emma', ['book'])
    """

    title: str | None
    lang: str | None
    canonical: str | None
    meta: tuple[Meta, ...]
    """In tree order. Tags that metasplice wrote are left out."""
    _json: str = field(repr=False, compare=False)

    def values(self, name: str) -> list[str]:
        """The values with this name, in any case."""
        name = name.lower()
        return [meta.value for meta in self.meta if meta.name.lower() == name]

    def to_json(self) -> str:
        """A JSON object, as in the command's `--format items`."""
        return self._json
