"""The release's command and today's, where `.ci/released` leaves them, and their inputs."""

import gzip
import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "target/released/source"
OLD, NEW = ROOT / "target/released/metasplice", ROOT / "target/debug/metasplice"
CORPUS = {path.name: path.read_bytes() for path in sorted(SOURCE.glob("corpus/*.html"))}
SHIPPED = {path.stem: path for path in sorted(SOURCE.glob("src/mapping/builtin/*.toml"))}
assert CORPUS and len(SHIPPED) == 3


def run(command, *arguments, cwd=None, stdin=b""):
    """The exit status and the output."""
    done = subprocess.run([command, *arguments], cwd=cwd, input=stdin, stdout=subprocess.PIPE)
    return done.returncode, done.stdout


def output(command, *arguments, stdin=b""):
    status, written = run(command, *arguments, "--quiet", stdin=stdin)
    assert status == 0 and written
    return written


def lines(written):
    """Numbers stay as they were spelled, since an index takes a field's type from that."""
    return [
        json.loads(line, parse_float=lambda it: ("number", it)) for line in written.splitlines()
    ]


def assert_holds(new, old):
    """Today's lines are the release's, with perhaps more keys and more warnings."""
    for new_line, old_line in zip(lines(new), lines(old), strict=True):
        kinds = {warning["kind"] for warning in old_line.get("warnings", [])}
        if "warnings" in new_line:
            new_line["warnings"] = [it for it in new_line["warnings"] if it["kind"] in kinds]
        kept = {key: value for key, value in new_line.items() if key in old_line}
        # As text, so that the order of the keys counts.
        assert json.dumps(kept, indent=0) == json.dumps(old_line, indent=0)


def crawl(pages):
    """A .warc.gz file with a request and a response for each page."""
    members = []
    for name, page in pages.items():
        response = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + page
        for kind, block in ("request", b"GET / HTTP/1.1\r\n\r\n"), ("response", response):
            head = (
                f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Record-ID: <urn:example:{len(members)}>\r\n"
                f"WARC-Date: 2026-01-02T03:04:05Z\r\nWARC-Target-URI: https://example.com/{name}\r\n"
                f"Content-Type: application/http; msgtype={kind}\r\n"
                f"Content-Length: {len(block)}\r\n\r\n"
            )
            members.append(gzip.compress(head.encode() + block + b"\r\n\r\n"))
    return b"".join(members)
