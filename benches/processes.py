"""Runs other programs, and says what they cost. Needs Linux or macOS."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    #: CPU time, on all cores together.
    seconds: float
    wall_seconds: float
    #: The peak. A child's starts from its parent's, so it counts only if this process is smaller.
    megabytes: float
    output: bytes


def output_of(command: Command, stdin: str = "", **environment: str) -> str:
    try:
        done = subprocess.run(
            command, input=stdin, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"could not run {command[0]}: {error}")
    return done.stdout


def cost_of(command: Command, **environment: str) -> Cost:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(command, env=os.environ | environment, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - began
        # `check` exits with 1 when it finds something.
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed: {errors.read().decode()}")
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(usage.ru_utime + usage.ru_stime, wall_seconds, megabytes, output.read())
