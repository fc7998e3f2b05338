"""`holder-sim` as a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager


def command(*arguments, before=""):
    code = f"import sys\n{before}\nfrom hw_sim.cli import main\nsys.exit(main())"
    return [sys.executable, "-c", code, *map(str, arguments)]


def finished(*arguments, before=""):
    return subprocess.run(
        command(*arguments, before=before), capture_output=True, text=True, timeout=120
    )


@contextmanager
def running(*arguments, before=""):
    """Yields the process and its address."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command(*arguments, before=before), **pipes) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, process.stderr.read()
            yield process, address[0]
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()
