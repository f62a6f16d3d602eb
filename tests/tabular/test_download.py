"""Downloads, from a server of the test's own on loopback."""

import gzip
import hashlib
import io
import ssl
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import polars as pl
import pytest
import trustme

from ballotscore import Project, limits, progress
from ballotscore.tabular.download import public_url
from tests.selection.small import chances, election
from tests.support import refusal, write

BODIES = {
    "/f.csv": b"race,p\nNorth,0.75\n",
    "/North.csv": b"p\n0.75\n",
    "/South.csv": b"p\n0.25\n",
    "/Far%20West.csv": b"p\n0.5\n",
}
HASHES = {path: hashlib.sha256(body).hexdigest() for path, body in BODIES.items()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.asked.append(path)
        if path == "/raw":  # with no length, so that only the closed connection ends it
            self.wfile.write(b"HTTP/1.0 " + self.server.raw)
            return
        if path.startswith("/busy") and self.server.asked.count(path) < 2:
            self.wfile.write(f"HTTP/1.0 {path[-3:]} Busy\r\nRetry-After: 0\r\n\r\n".encode())
            return
        path = "/f.csv" if path.startswith("/busy") else path
        body = BODIES.get("/f.csv" if path == "/cut" else path, b"")
        self.send_response(302 if path in ("/moved", "/loop") else 200 if body else 404)
        self.send_header("Location", "/loop" if path == "/loop" else "/f.csv")
        self.send_header("Content-Length", len(body) + (path == "/cut"))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def fetching(root, url, more="", file="data/new/f.csv", **files):
    keys = f"file: '{file}', url: '{url}', columns: {{race: race}}, probabilities: {{Ann: p}}"
    return election(root, f"forecasters: {{Model: {{{keys}, {more}}}}}", **files)


def saved(root):
    return sorted(path.name for path in root.glob("data/new/*"))


@pytest.mark.parametrize(("path", "asked"), [("/f.csv", []), ("/moved", ["/moved"])])
def test_a_file_is_downloaded_once(tmp_path, server, path, asked):
    project = fetching(tmp_path, server.url + path, f"sha256: {HASHES['/f.csv'].upper()}")
    assert chances(project)["Ann"] == chances(Project(tmp_path))["Ann"] == 0.75
    assert server.asked == [*asked, "/f.csv"]
    assert saved(tmp_path) == ["f.csv"]


def test_progress_is_reported(tmp_path, server, monkeypatch):
    reports = []
    monkeypatch.setattr(progress, "listeners", [lambda *report: reports.append(report)])
    fetching(tmp_path, f"{server.url}/f.csv").check()
    assert ("Downloading data/new/f.csv", 1) in reports


@pytest.mark.parametrize(
    ("path", "more", "said"),
    [
        ("/gone", "", "the server answered 404"),
        ("/cut", "", "the connection failed or was cut"),
        ("/loop", "", "the connection failed or was cut"),
        ("/f.csv", f"sha256: {'a' * 64}", f"its SHA-256 is {HASHES['/f.csv']}, not {'a' * 64}"),
    ],
)
def test_a_failure_leaves_no_file_and_shows_no_credential(
    tmp_path, server, capfd, path, more, said
):
    url = f"{server.url.replace('//', '//me:hunter2@')}{path}?token=hunter2"
    message = refusal(fetching(tmp_path, url, more))
    assert message.startswith("config/test.yml, line")
    assert f"data/new/f.csv was not downloaded from {server.url}{path}: {said}." in message
    assert "hunter2" not in message + "".join(capfd.readouterr())
    assert saved(tmp_path) == []


def test_no_credential_or_local_path_is_in_the_account(tmp_path, server):
    url = f"{server.url.replace('//', '//me:hunter2@')}/f.csv?token=hunter2"
    (loaded,) = fetching(tmp_path, url, f"link: '{url}'").load()
    assert loaded.accounts[1].url == loaded.accounts[1].link == f"{server.url}/f.csv"
    assert "hunter2" not in repr(loaded.accounts)
    assert str(tmp_path) not in repr(loaded.accounts)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://me:p@ss@example.org/a", "https://example.org/a"),
        ("https://me:pa/s#s@example.org/a", "https://example.org/a"),
        ("https://secret@example.org/a", "https://example.org/a"),
        ("https://example.org/a?X-Signature=1", "https://example.org/a"),
        ("https://example.org/a#access_token=1", "https://example.org/a"),
        ("https://example.org:8080/@me/a?page=2#top", "https://example.org:8080/@me/a?page=2#top"),
    ],
)
def test_a_link_keeps_all_but_its_secrets(url, shown):
    assert public_url(url, query=True) == shown


def test_a_download_past_the_limit_is_stopped(tmp_path, server, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    assert "past the limit of 10 bytes" in refusal(fetching(tmp_path, f"{server.url}/f.csv"))
    assert saved(tmp_path) == []


def test_a_changed_file_is_refused_and_never_replaced(tmp_path, server):
    fetching(tmp_path, f"{server.url}/f.csv", f"sha256: {HASHES['/f.csv']}")
    message = refusal(write(tmp_path, {"data/new/f.csv": "race,p\nNorth,1\n"}))
    assert "Delete the file to download it again" in message
    assert server.asked == []


def test_a_file_per_race_follows_the_results(tmp_path, server):
    text = "race,winner\nNorth,Ann\nFar West,Bob\n"
    project = fetching(
        tmp_path, server.url + "/{race}.csv", "", "data/new/{race}.csv", results=text
    )
    assert chances(project, "Far West")["Ann"] == 0.5
    assert saved(tmp_path) == ["Far West.csv", "North.csv"]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("data/new/{race}.csv", " South.csv"),
        ("data/new/{race}.csv", "*data/new/South.csv"),
        ("data/new/{race}/p.csv", " ./South/p.csv"),
    ],
)
def test_a_checksum_file_says_which_races_have_a_file(tmp_path, server, file, name):
    fetching(tmp_path, server.url + "/{race}.csv", "sha256: config/sums", file)
    project = write(tmp_path, {"config/sums": f"{HASHES['/South.csv']} {name}\r\n".encode()})
    assert chances(project, "South")["Ann"] == 0.25
    assert server.asked == ["/South.csv"]
    extra = write(tmp_path, {file.format(race="North"): "p\n1\n"})
    assert "none is listed for it" in refusal(extra)


@pytest.mark.parametrize(
    ("path", "more", "file", "said"),
    [
        ("/North.csv", "", "data/new/{race}.csv", "only one of `file` and `url`"),
        ("/{race}.csv", "", "data/new/f.csv", "only one of `file` and `url`"),
        ("/{race}.csv", f"sha256: {'a' * 64}", "data/new/{race}.csv", "one hash cannot fit"),
        ("/f.csv", "sha256: abc", "data/new/f.csv", "neither a SHA-256 nor a file"),
        ("/f.csv", "", "data/new/*.csv", "nothing can be downloaded to"),
        ("/f.csv", "", "../f.csv", "nothing can be downloaded to"),
    ],
)
def test_faulty_keys_are_refused_before_any_request(tmp_path, server, path, more, file, said):
    assert said in refusal(fetching(tmp_path / "project", server.url + path, more, file))
    assert server.asked == []


TABLE = b"race,p\nNorth,0.75\nSouth,0.25\n"
LOGIN = b"<!DOCTYPE html>\n<html><title>Sign in</title>\n<form></form></html>\n"
OK = b"200 OK\r\n\r\n"


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("f.csv", TABLE)
    return buffer.getvalue()


def parquet():
    pl.read_csv(TABLE).write_parquet(buffer := io.BytesIO())
    return buffer.getvalue()


WHOLE = {
    "f.zip": zipped(),
    "f.csv.gz": gzip.compress(TABLE),
    "f.parquet": parquet(),
    "f.json": b'[{"race": "North", "p": 0.75}, {"race": "South", "p": 0.25}]',
}


@pytest.mark.parametrize(
    ("name", "raw", "said"),
    [
        ("f.csv", OK + LOGIN, "a web page titled 'Sign in'"),
        ("f.zip", OK + b"\xef\xbb\xbf\n<!-- x -->" + LOGIN, "a web page"),
        ("f.csv", OK + LOGIN.decode().encode("utf-16"), "a web page"),
        ("f.csv", OK + b"<center>\nLog in\n</center>\n", "a web page"),
        ("f.csv.gz", OK + gzip.compress(LOGIN), "a web page"),
        ("f.csv", OK + b"Please log in.\n", "'Please log in.'"),
        ("f.json", OK + b'{"error": "Log in"}', "Log in"),
        ("f.xlsx", OK + b"Denied\nLog in\n", "Denied"),
        ("f.xlsx", OK + zipped()[:-30], "cut short"),
        ("f.csv", OK, "the file is empty"),
        ("f.csv", OK + b" \r\n", "the file is empty"),
        ("f.csv", b"204 No Content\r\n\r\n", "answered 204"),
        ("f.csv", b"206 Partial\r\n\r\n" + TABLE[:18], "answered 206"),
        ("f.csv", OK + TABLE[:21], "in the middle of a row"),
        ("f.jsonl", OK + b'{"race": "North", "p": 0.75}\n{"race": "So', "cut short"),
        ("f.csv", b"200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(TABLE)[:-9], "cut"),
        ("f.csv", b"200 OK\r\nTransfer-Encoding: chunked\r\n\r\n12\r\n" + TABLE[:18], "cut"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_what_is_not_the_data_is_named_and_never_kept(tmp_path, server, name, raw, said):
    server.raw = raw
    assert said in refusal(fetching(tmp_path, f"{server.url}/raw", file=f"data/new/{name}"))
    assert saved(tmp_path) == []


@pytest.mark.parametrize("name", WHOLE)
def test_a_format_that_shows_a_cut_is_kept_only_whole(tmp_path, server, name):
    body = WHOLE[name]
    for size in (1, 3, 5, len(body) // 2, len(body) - 1):
        server.raw = OK + body[:size]
        project = fetching(tmp_path, f"{server.url}/raw", file=f"data/new/{name}")
        assert "was not downloaded" in refusal(project)
        assert saved(tmp_path) == []
    server.raw = OK + body
    assert chances(Project(tmp_path))["Ann"] == 0.75


@pytest.mark.parametrize(
    "raw",
    [
        OK + TABLE.rstrip(),
        OK + b"<note>,race,p\n<b>,North,0.75\n",
        b"200 OK\r\nContent-Type: text/html\r\n\r\n" + TABLE,
        b"200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(TABLE),
    ],
    ids=["no last line end", "angle brackets", "mislabelled", "packed"],
)
def test_an_ordinary_file_is_kept(tmp_path, server, raw):
    server.raw = raw
    assert chances(fetching(tmp_path, f"{server.url}/raw"))["Ann"] == 0.75


def test_a_login_page_is_not_blamed_on_the_checksum(tmp_path, server):
    server.raw = OK + LOGIN
    message = refusal(fetching(tmp_path, f"{server.url}/raw", f"sha256: {'a' * 64}"))
    assert "a web page" in message and "update `sha256`" not in message


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again(tmp_path, server, status):
    assert fetching(tmp_path, f"{server.url}/busy{status}").score()["races"][0] == 1
    assert len(server.asked) == 2


def test_a_certificate_failure_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.handle_request, daemon=True).start()
        said = refusal(fetching(tmp_path, f"https://127.0.0.1:{server.server_port}/f.csv"))
    assert "the server's certificate is not trusted" in said
