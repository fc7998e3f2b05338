"""`holder run`, whole, with stand-ins put in place just as it turns to the hardware."""

import sys
from contextlib import contextmanager

from holder.cli import hardware, main


@contextmanager
def with_stand_ins():
    with lean_imports():
        import stand_ins  # noqa: F401

        yield


lean_imports, hardware.lean_imports = hardware.lean_imports, with_stand_ins
sys.exit(main(["run", "--config", sys.argv[1], *sys.argv[3:]]))
