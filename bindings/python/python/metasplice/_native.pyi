from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, Literal, TypeAlias, TypedDict

from ._results import Refusal

__version__: str

MappingSource: TypeAlias = tuple[bool, bytes]
Hints: TypeAlias = tuple[str | None, str | None, str | None, str | None]

# These are described in src/findings.rs.
Cell: TypeAlias = (
    str
    | bool
    | tuple[Literal["number"], str]
    | tuple[Literal["link"], str, str]
    | tuple[Literal["item"], int]
)
Family: TypeAlias = Literal["microdata", "jsonld"]
ItemRow: TypeAlias = tuple[
    Family, tuple[str, ...], str | None, int, Cell | None, tuple[tuple[str, Cell], ...]
]
ItemTable: TypeAlias = tuple[
    tuple[ItemRow, ...], tuple[int, ...], tuple[tuple[str, int, bool], ...], str
]
MetaRow: TypeAlias = tuple[str, str, int, tuple[tuple[str, str], ...]]
MetadataRow: TypeAlias = tuple[str | None, str | None, str | None, list[MetaRow], str]
WarningRow: TypeAlias = tuple[str, str, int, int, int]
Findings: TypeAlias = tuple[
    list[tuple[str, str]],
    tuple[Family | None, ...],
    list[WarningRow],
    bool,
    str | None,
    ItemTable | None,
    MetadataRow | None,
    tuple[tuple[str, list[tuple[str, str]]], ...],
    str | None,
]

class Engine:
    def __init__(
        self,
        settings: list[tuple[str, str]],
        mapping: MappingSource | None,
        without_tags: bool = False,
    ) -> None: ...
    def inject(self, page: bytes, known: Hints) -> bytes: ...
    def process(self, page: bytes, known: Hints) -> tuple[bytes, Findings]: ...
    def extract(self, page: bytes, known: Hints) -> Findings: ...

class Stream:
    def __init__(self, engine: Engine, known: Hints, injects: bool) -> None: ...
    def write(self, chunk: bytes) -> bytes: ...
    def finish(self) -> bytes: ...
    def abandon(self) -> bytes: ...
    def found(self) -> Findings: ...

class Batch:
    def __init__(self, engine: Engine) -> None: ...
    def __arrow_c_schema__(self) -> object: ...
    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]: ...
    def stream(self, batches: Iterator[Batch]) -> object: ...

class Step(TypedDict):
    batch: Batch | None
    records: int
    pages: int
    tags: int
    faults: list[tuple[str, str]]

class WarcFile:
    def __init__(
        self, engine: Engine, file: BinaryIO, name: str, batch_size: int, threads: int | None
    ) -> None: ...
    def __iter__(self) -> WarcFile: ...
    def __next__(self) -> Step: ...

def convert_many(
    engine: Engine,
    pages: list[tuple[bytes, Hints]],
    wants_output: bool,
    wants_findings: bool,
    threads: int | None,
) -> list[tuple[bytes, Findings | None] | Refusal]: ...
def utf8(text: str) -> bytes | None: ...
def classes(mapping: MappingSource) -> list[tuple[str, str]]: ...
def extruct(
    engine: Engine,
    page: bytes,
    known: Hints,
    syntaxes: list[str],
    resolve: Callable[[str], str] | None,
    schema_context: str | None,
) -> tuple[dict[str, list[Any]], list[WarningRow]]: ...
