"""What the server refuses, and that no client can hold the table up."""

import asyncio
import re
from types import SimpleNamespace

import pytest

from camel_tui.web import guards, streams
from tests.web.party import refereed, serving


async def connect(party, sent=b""):
    reader, writer = await asyncio.open_connection(*party.lobby.address)
    writer.write(sent)
    return reader, writer


def request_line(method, url, path):
    host, _, secret = url.removeprefix("http://").partition("/")
    return f"{method} /{secret}{path} HTTP/1.1\r\nHost: {host}\r\n".encode()


async def test_each_refusal_is_json_and_changes_nothing():
    async with serving(refereed()) as party:
        ann, before = await party.seat("Ann"), party.game.text
        moves, root = f"{ann}/moves", f"http://{party.netloc}"
        roll = {"move": "roll", "number": party.lobby.number}

        async def in_chunks():
            yield b" " * 2000

        for status, url, options in [
            (403, moves, {"body": roll, "headers": {"Host": "elsewhere.example"}}),
            (403, moves, {"body": roll, "headers": {"Origin": "http://elsewhere.example"}}),
            (403, moves, {"body": roll, "headers": {"Origin": "null"}}),
            (403, ann, {"headers": {"Host": "elsewhere.example"}}),
            (404, f"{ann[:-1]}/moves", {"body": roll}),
            (404, f"{root}/é/view", {}),
            (404, f"{root}/", {}),
            (404, ann[:-1], {}),
            (404, f"{root}/static/..%2Flobby.py", {}),
            (405, moves, {}),
            (413, moves, {"body": roll | {"padding": "x" * guards.MAX_BODY}}),
            (413, moves, {"data": in_chunks()}),
            *((400, moves, {"data": it}) for it in (b"", b"{", b"\xff", b"[]", b"[" * 1000)),
            *((400, moves, {"body": roll | {"number": it}}) for it in ("0", None, False, 0.0)),
            (400, moves, {"body": roll | {"move": ["roll"]}}),
        ]:
            got, answer = await party.ask(url, **options)
            assert (got, list(answer)) == (status, ["error"]), (url, options)
        assert party.game.text == before
        assert (await party.ask(moves, roll, headers={"Origin": root}))[0] == 200


async def test_the_page_needs_nothing_from_elsewhere():
    async with serving(refereed()) as party, party.http.get(party.url) as page:
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert page.headers["Referrer-Policy"] == "same-origin"
        for path in re.findall(r'(?:src|href)="([^#].*?)"', await page.text()):
            async with party.http.get(f"http://{party.netloc}{path}") as part:
                assert part.status == 200


async def test_a_flood_is_refused_and_spares_the_other_seats(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(guards, "time", clock)
    async with serving(refereed()) as party:
        ann, bo = await party.seat("Ann"), await party.seat("Bo")
        statuses = [(await party.ask(f"{bo}/view"))[0] for _ in range(guards.BURST + 1)]
        assert statuses == [200] * guards.BURST + [429]
        assert (await party.move(ann, "roll"))[0] == 200
        clock.monotonic = lambda: 1
        assert (await party.move(bo, "roll"))[0] == 200


async def test_streams_are_limited_for_each_seat():
    async with serving(refereed()) as party:
        ann, bo = await party.seat("Ann"), await party.seat("Bo")
        streams = [await party.events(bo) for _ in range(guards.SEAT_STREAMS)]
        assert (await party.ask(f"{bo}/events"))[0] == 429
        assert (await (await party.events(ann)).next())["seat"] == 0
        streams[0].response.close()
        async with asyncio.timeout(10):
            while (await party.http.get(f"{bo}/events")).status != 200:
                await asyncio.sleep(0.02)


async def test_a_stream_that_falls_behind_is_dropped():
    async with serving(refereed()) as party:
        asked = request_line("GET", await party.seat("Bo"), "/events") + b"\r\n"
        reader, writer = await connect(party, asked)
        await reader.readuntil(b"data:")
        for change in range(streams.BACKLOG + 1):  # with no chance for the stream to be written
            party.lobby.allow_hints(change % 2 == 0)
        async with asyncio.timeout(10):
            assert b"data:" not in await reader.read()
        writer.close()


async def test_idle_connections_make_way(monkeypatch):
    monkeypatch.setattr(guards, "MAX_CONNECTIONS", 8)
    async with serving(refereed()) as party:
        stream = await party.events(ann := await party.seat("Ann"))
        idle = [await connect(party) for _ in range(20)]
        async with asyncio.timeout(10):
            assert await idle[0][0].read() == b""
        assert (await party.move(ann, "roll"))[0] == 200
        assert [(await stream.next())["turn"] for _ in range(2)] == [0, 1]
        for _, writer in idle:
            writer.close()


@pytest.mark.parametrize(
    ("rest", "status"), [(b"Content-Length: 30\r\n\r\n{", b"408"), (b"no header\r\n\r\n", b"400")]
)
async def test_a_broken_request_is_refused_in_silence(rest, status, monkeypatch, caplog, capsys):
    monkeypatch.setattr(guards, "BODY_WAIT", 0.05)
    async with serving(refereed()) as party:
        ann = await party.seat("Ann")
        reader, writer = await connect(party, request_line("POST", ann, "/moves") + rest)
        assert (await party.move(ann, "roll"))[0] == 200
        assert (await reader.readline()).split()[1] == status
        writer.close()
    assert not caplog.text and not capsys.readouterr().err
