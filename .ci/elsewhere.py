#!/usr/bin/env python3
"""Runs the tests as they would run on another computer. For Debian or Ubuntu on x86-64.

    .ci/elsewhere.py newest             the newest release of Python
    .ci/elsewhere.py 3.13               that version of Python
    .ci/elsewhere.py lowest             the oldest Python and libraries that pyproject.toml allows
    .ci/elsewhere.py windows            Windows' Python, under Wine
    .ci/elsewhere.py arm                64-bit Arm Linux, under QEMU. It is about ten times slower
    .ci/elsewhere.py webkit             the phones' page in Safari's engine
    .ci/elsewhere.py all                each of them in turn, with only the engine's tests on Arm

Further arguments go to that computer's Python, in place of `-m pytest`:

    .ci/elsewhere.py windows -m pytest tests/test_files.py
    .ci/elsewhere.py arm -m camel_tui odds "2:p,r,b 3:y,g 14:k 16:w"

The Pythons come from conda-forge, so micromamba must be on the PATH. Wine, QEMU and WebKit come
from apt, through sudo. All the rest is kept in ~/.cache/camel-tui-elsewhere, which you may delete.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "camel-tui-elsewhere"
VERSIONS = "3.11", "3.12", "3.13", "3.14", "3.15"  # as in .github/workflows/tests.yml
EMULATED_VERSION = "3.12"  # Wine 8, which Debian 12 has, is known to run it
ENGINE_TESTS = "tests/test_engine.py", "tests/test_game_kernels.py"
PINNED_ADVICE = "tests/test_expert.py::test_pinned_forecasts"
MICROMAMBA = "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"


class Computer(NamedTuple):
    python: list[str | Path]  # the command that starts it
    variables: dict[str, str] = {}
    tests: tuple[str, ...] = ()  # arguments for pytest


def run(*command: str | Path) -> None:
    """Runs a step of the installation. It prints nothing unless it fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}\nThis failed: {' '.join(map(str, command))}")


def install_with_apt(programs: list[str], *packages: str) -> None:
    if not all(map(shutil.which, programs)):
        print("Installing", *packages, file=sys.stderr)
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive"]
        apt += ["apt-get", "-o", "DPkg::Lock::Timeout=300"]
        run(*apt, "update")
        run(*apt, "install", "--yes", "--no-install-recommends", *packages)


def install_python(name: str, version: str, *more: str, platform: str = "linux-64") -> Path:
    """Installs a Python from conda-forge, unless it is there already. Returns its folder."""
    folder = CACHE / name
    if not (done := folder / "installed").exists():
        if not shutil.which("micromamba"):
            sys.exit(f"Other Pythons are installed with micromamba. Get it from {MICROMAMBA}")
        print(f"Installing Python {version} for {platform}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        source = "--override-channels", "--channel", "conda-forge", "--platform", platform
        run("micromamba", "create", "--yes", "-p", folder, *source, f"python={version}", *more)
        done.touch()
    return folder


def install_libraries(*options: str | Path) -> None:
    """Installs with uv, which can pick the lowest versions, or those for another system."""
    if not (uv := CACHE / "uv/bin/uv").exists():
        run(sys.executable, "-m", "venv", CACHE / "uv")
        run(CACHE / "uv/bin/pip", "install", "uv")
    wanted = "--requirements", CHECKOUT / "pyproject.toml", "--extra", "test"
    run(uv, "pip", "install", "--upgrade", "--only-binary", ":all:", *wanted, *options)


def linux(version: str) -> Computer:
    python = install_python(version, version) / "bin/python"
    install_libraries("--python", python)
    return Computer([python])


def lowest() -> Computer:
    python = install_python("lowest", VERSIONS[0]) / "bin/python"
    install_libraries("--python", python, "--resolution", "lowest-direct")
    return Computer([python])


def windows() -> Computer:
    install_with_apt(["wine"], "wine", "wine64")
    folder = install_python("windows", EMULATED_VERSION, platform="win-64")
    (folder / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # optional, and Wine 8 crashes in it
    system = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", EMULATED_VERSION
    install_libraries("--target", folder / "Lib/site-packages", *system)
    variables = {
        "PYTHONPATH": f"Z:{CHECKOUT}",  # Wine shows the Linux root as drive Z
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEPATH": ";".join(f"Z:{it}" for it in (folder, folder / "Library/bin")),
        "WINEDLLOVERRIDES": ";".join(
            [
                "mscoree,mshtml,winedbg.exe=",  # off, since each would open a window and wait
                "ucrtbase,vcruntime140,vcruntime140_1,msvcp140=n,b",  # numpy needs Microsoft's own
            ]
        ),
    }
    if not (folder / "wine").exists():
        run("env", *map("=".join, variables.items()), "wine", "winecfg", "-v", "win10")
    # Under Wine, Python can write to a terminal or a pipe, but not straight to a file.
    piped = "bash", "-o", "pipefail", "-c", '"$@" 2> >(cat >&2) | cat', "bash"
    wine = ["wine"] if sys.stdout.isatty() else [*piped, "wine"]
    return Computer([*wine, folder / "python.exe"], variables)


def arm() -> Computer:
    install_with_apt(["qemu-aarch64-static"], "qemu-user-static")
    runtime = "sysroot_linux-aarch64=2.28", "libstdcxx"
    folder = install_python("arm", EMULATED_VERSION, *runtime, platform="linux-aarch64")
    system = "--python-platform", "aarch64-manylinux_2_28", "--python-version", EMULATED_VERSION
    install_libraries("--target", folder / f"lib/python{EMULATED_VERSION}/site-packages", *system)
    sysroot = folder / "aarch64-conda-linux-gnu/sysroot"
    qemu = "qemu-aarch64-static", "-cpu", "neoverse-n1", "-L", sysroot
    # QEMU cannot follow into child processes. On one core, the app starts none.
    one_core = "taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))
    python = folder / f"bin/python{EMULATED_VERSION}"
    return Computer([*one_core, *qemu, python], tests=("-n", "0", *ENGINE_TESTS, PINNED_ADVICE))


def webkit() -> Computer:
    install_with_apt(["WebKitWebDriver", "xvfb-run", "xauth"], "webkit2gtk-driver", "xvfb", "xauth")
    python = install_python("webkit", VERSIONS[-1]) / "bin/python"
    install_libraries("--python", python, "--extra", "browser")
    # If its one file were skipped, pytest would fail for having found no tests.
    return Computer(["xvfb-run", "-a", python], tests=("-n", "0", "tests/web/test_webkit.py"))


COMPUTERS: dict[str, Callable[[], Computer]] = {
    "newest": lambda: linux(VERSIONS[-1]),
    "lowest": lowest,
    "windows": windows,
    "webkit": webkit,
    "arm": arm,
}


def run_on(name: str, arguments: list[str]) -> int:
    computer = COMPUTERS[name]() if name in COMPUTERS else linux(name)
    variables = os.environ | {"PYTHONPATH": str(CHECKOUT)} | computer.variables
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile the libraries
    command = [*computer.python, *(arguments or ["-m", "pytest", *computer.tests])]
    return subprocess.run(command, cwd=CHECKOUT, env=variables).returncode


def main(name: str = "", *arguments: str) -> int:
    if name == "all":
        codes = {it: run_on(it, [*arguments]) for it in (*COMPUTERS, *VERSIONS[1:-1])}
        for it, code in codes.items():
            print(f"{it:8} {'FAILED' if code else 'passed'}")
        return any(codes.values())
    if name in COMPUTERS or re.fullmatch(r"3\.[0-9]+", name):
        return run_on(name, [*arguments])
    print(__doc__)
    return 0 if name in ("-h", "--help") else 2


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
