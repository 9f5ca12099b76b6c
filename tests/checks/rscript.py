"""Run a page's R fences in order, and compare what they print with their `#>` lines."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

DIVIDER = "-- next fence --"


def check_r(page):
    if not shutil.which("Rscript"):
        pytest.skip("Rscript is not on PATH: install R (on Debian, r-base-core)")
    fences = [fence for fence in page.fences if fence.info == "r"]
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "page.R")
        code = "".join(f'{fence.code}cat("{DIVIDER}")\n' for fence in fences)
        script.write_text(f"options(warn = 2)\n{code}", encoding="utf-8")
        done = subprocess.run(["Rscript", "--vanilla", script], capture_output=True, text=True)
    outputs = done.stdout.split(DIVIDER)
    if done.returncode:
        return [page.problem(fences[len(outputs) - 1].line, f"R failed: {done.stderr}")]
    problems = []
    for fence, printed in zip(fences, outputs, strict=False):
        shown = " ".join(re.findall(r"^#>(.*)", fence.code, re.MULTILINE))
        if printed.split() != shown.split():
            problems.append(page.problem(fence.line, f"R prints {printed!r}, not {shown!r}"))
    return problems
