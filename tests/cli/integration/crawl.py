"""WARC files written by warcio, and the command to run on them."""

import io
import subprocess
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

ROOT = Path(__file__).parents[3]
CORPUS = {path.name: path.read_bytes() for path in sorted(ROOT.glob("corpus/*.html"))}


def write_warc(path, responses):
    """Each response is a URL, its HTTP fields besides the content type, and a body."""
    with path.open("wb") as file:
        writer = WARCWriter(file)
        writer.write_record(writer.create_warcinfo_record(path.name, {"software": "example"}))
        for url, fields, body in responses:
            fields = [("Content-Type", "text/html"), *fields]
            http = StatusAndHeaders("200 OK", fields, protocol="HTTP/1.1")
            record = writer.create_warc_record(url, "response", io.BytesIO(body), http_headers=http)
            writer.write_record(record)
    return path


def metasplice(*arguments):
    return subprocess.run(["metasplice", *arguments], check=True, stdout=subprocess.PIPE).stdout
