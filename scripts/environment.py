"""Make the checkout's virtual environment from a lock file, for ./run and ./test."""

import compileall
import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_NEED_A_COMPILER = "numba,llvmlite,numpy,pydantic-core,zstandard,psutil,uvloop"


def cause(pip_errors: str) -> str:
    """Why pip failed, and what to do."""
    if "No space left" in pip_errors:
        return "the disk is full."
    if re.search(r"Retrying|ConnectionError|timed out|SSL", pip_errors):
        return "the package index cannot be reached. Check the network, and try again."
    if missing := re.search(r"No matching distribution found for (\S+)", pip_errors):
        here = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
        return (
            f"{missing[1]} has no ready-made build (wheel) for {here}. Use a 64-bit Python 3.12 or "
            "3.13; on Windows on Arm, the x64 one also runs."
        )
    return "the messages above say why."


def prepare(group: str) -> str:
    """Install requirements/<group>.txt and the project, once; return the Python to use."""
    lock = ROOT / "requirements" / f"{group}.txt"
    inputs = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(inputs).hexdigest()
    stamp = FOLDER / f"{group}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return str(PYTHON)
    print(f"Installing into {FOLDER}. This happens once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        if not PYTHON.exists() or not any(FOLDER.glob("*.stamp")):
            venv.create(FOLDER, with_pip=True, clear=True, symlinks=os.name != "nt")
        for arguments in (
            ["--only-binary", _NEED_A_COMPILER, "-r", str(lock)],
            ["--no-build-isolation", "-e", str(ROOT)],
        ):
            command = [*pip, "--no-deps", *arguments]
            subprocess.run(command, check=True, stderr=subprocess.PIPE, text=True, errors="replace")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stderr or ''}The install failed: {cause(error.stderr or '')}")
    except OSError as error:
        sys.exit(f"The install failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    compileall.compile_dir(ROOT / "src", quiet=1)  # As an ordinary install would.
    stamp.write_text(digest)
    return str(PYTHON)


def hand_over(command: list[str]) -> None:
    """Become the command, so that signals and the exit status are its own."""
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # The command gets the same Ctrl-C.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
