"""How soon a move reaches every phone, and what phone support adds to a start without phones.

    python benchmarks/phones.py

Eight simulated phones play whole games on loopback against the real program: once with the plain
prompt as the host, and once with the dashboard, in a pseudo-terminal.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import aiohttp

from camel_tui.lab.stopwatch import SIZE, launch_dashboard
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state

NAMES = "Ann Bo Cy Di Ed Flo Gus Hal".split()
GAMES, LAUNCHES = 3, 7
PAUSE = 0.25  # seconds between moves: quicker than any table of people

# All that the dashboard does for phones, when it opens a game to which nobody was invited.
LOOK_FOR_AN_INVITATION = """
import time, camel_tui.cli.dashboard
from camel_tui.storage.invitations import any_invitations
started = time.perf_counter()
any_invitations()
print(time.perf_counter() - started)
"""


@contextmanager
def hosting(home, seed, flags):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, SIZE)
    command = [sys.executable, "-m", "camel_tui", "play", *NAMES, "--host", "127.0.0.1:0"]
    command += [f"--seed={seed}", *flags]
    environment = {**os.environ, "CAMEL_TUI_HOME": home, "TERM": "xterm-256color"}
    host = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    loop = asyncio.get_running_loop()
    loop.add_reader(ours, os.read, ours, 1 << 16)
    try:
        yield ours
    finally:
        loop.remove_reader(ours)
        host.kill()
        host.wait()
        os.close(ours)
        os.close(theirs)


async def invitation(home):
    while True:
        with suppress(StopIteration, ValueError):
            kept = json.loads(next(Path(home, "invitations").glob("*.json")).read_bytes())
            return f"http://{kept['ip']}:{kept['port']}/{kept['secret']}"
        await asyncio.sleep(0.1)


async def next_table(stream):
    while (event := await stream.content.readuntil(b"\n\n")).startswith(b":"):
        pass
    return json.loads(event.removeprefix(b"data:"))


async def play(url, terminal, chance):
    """Seconds from sending each move until the last phone has the new table."""
    delays = []
    async with aiohttp.ClientSession() as http:
        taken = [await http.post(f"{url}/seats", json={"name": name}) for name in NAMES]
        seats = [(await it.json())["url"] for it in taken]
        streams = [await http.get(f"{seat}/events") for seat in seats]
        tables = await asyncio.gather(*map(next_table, streams))
        os.write(terminal, b"\r")  # from the invitation to the game
        await asyncio.sleep(1)
        while not tables[0]["over"]:
            await asyncio.sleep(PAUSE)
            mover = tables[turn := tables[0]["turn"]]
            move = chance.choice(["roll", chance.choice(mover["legal_moves"])])
            sent = time.perf_counter()
            answer = http.post(
                f"{seats[turn]}/moves", json={"move": move, "number": mover["number"]}
            )
            answer = asyncio.ensure_future(answer)
            tables = await asyncio.gather(*map(next_table, streams))
            delays.append(time.perf_counter() - sent)
            await (await answer).read()
    return delays


async def time_moves(title, *flags):
    delays = []
    for seed in range(GAMES):
        with tempfile.TemporaryDirectory() as home, hosting(home, seed, flags) as terminal:
            delays += await play(await invitation(home), terminal, Random(seed))
    middle, high = (statistics.quantiles(delays, n=20)[it] * 1000 for it in (9, 18))
    print(
        f"{title}: a move reaches eight phones in {middle:.0f} ms; 95% within {high:.0f} ms, "
        f"and the slowest of {len(delays)} in {max(delays) * 1000:.0f} ms"
    )


def time_start():
    paints, looks = [], []
    for _ in range(LAUNCHES):
        state = new_state(NAMES[:4], throw_start(Edition.SECOND, Random(1)))
        with launch_dashboard(state, os.environ) as terminal:
            paints.append(terminal.wait_for("to move"))
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-c", LOOK_FOR_AN_INVITATION]
            environment = {**os.environ, "CAMEL_TUI_HOME": home}
            looks.append(float(subprocess.check_output(command, env=environment)))
    paint, look = statistics.median(paints), statistics.median(looks)
    print(f"a start without phones: {paint * 1000:.0f} ms, of which {look * 1000:.1f} ms is theirs")


if __name__ == "__main__":
    asyncio.run(time_moves("plain prompt", "--plain"))
    asyncio.run(time_moves("dashboard"))
    time_start()
