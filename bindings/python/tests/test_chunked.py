import io

import pytest
from metasplice import Engine, Refusal
from project import CORPUS

PAGE = b"<head></head><div itemscope itemtype=A><p itemprop=b itemscope><i itemprop=c>de</i>"


@pytest.mark.parametrize("size", [1, 100, 1 << 20])
def test_pages_in_flight_together_get_what_whole_pages_get(size):
    engine = Engine(items=True, metadata=True)
    outs = {name: io.BytesIO() for name in CORPUS}
    streams = {name: (engine.injector(outs[name]), engine.extractor()) for name in CORPUS}
    for start in range(0, max(len(page) for page, _ in CORPUS.values()), size):
        for name, (page, _) in CORPUS.items():
            for stream in streams[name]:
                chunk = memoryview(page)[start : start + size]
                assert stream.write(chunk) == len(chunk)
    for name, (page, expected) in CORPUS.items():
        assert [stream.finish() for stream in streams[name]] == [engine.extract(page)] * 2
        assert outs[name].getvalue() == expected


def test_hints_are_used():
    extractor = Engine().extractor(charset="koi8_r")
    extractor.write(PAGE.replace(b"de", "Эмма".encode("koi8-r")))
    assert extractor.finish().tags[0][1] == "Эмма"


def test_a_refused_page_comes_out_whole():
    engine, out = Engine(max_open_elements=1), io.BytesIO()
    injector = engine.injector(out)
    injector.write(PAGE)
    with pytest.raises(Refusal, match="max_open_elements"):
        injector.finish()
    assert out.getvalue() == PAGE
    with pytest.raises(Refusal, match="max_open_elements"):
        engine.extractor().write(PAGE)


def test_a_with_block_loses_nothing():
    out = io.BytesIO()
    with pytest.raises(TimeoutError), Engine().injector(out) as injector:
        injector.write(PAGE)
        assert out.getvalue() == b"<head>"
        raise TimeoutError
    assert out.getvalue() == PAGE


def test_an_unbuffered_file_may_take_a_part():
    class Slow(io.RawIOBase):
        taken = b""

        def write(self, data):
            self.taken += data[:3]
            return len(data[:3])

    with Slow() as out, Engine().injector(out) as injector:
        injector.write(PAGE)
    assert out.taken == Engine().inject(PAGE)


def test_wrong_calls_say_what_is_right():
    with pytest.raises(TypeError, match="write method"):
        Engine().injector([])
    injector = Engine().injector(io.BytesIO())
    with pytest.raises(TypeError, match="must be bytes, not str"):
        injector.write("<p>")
    injector.abandon()
    with pytest.raises(ValueError, match="has ended"):
        injector.finish()
