import subprocess
import sys

PROGRAM = """
import sys
from holder.board.lean_imports import lean_imports

with lean_imports():
    import hashlib, holder.board.process, holder.daemon, holder.phones.on_holder, numpy.random
    unwanted = "_ssl _hashlib cbor2 multiprocessing importlib.metadata PIL.ExifTags".split()
    print(sorted(name for name in unwanted if sys.modules.get(name)))
    print(hashlib.sha1(b"abc").hexdigest()[:8], hashlib.sha256(b"abc").hexdigest()[:8])
    from gpiozero.devices import entry_points
    print("mock" in entry_points(group="gpiozero_pin_factories").names)
    from PIL import Image
    print(len(Image.new("1", (1, 1)).getexif()))
import ssl
"""


def test_the_daemon_does_without_them_and_whatever_is_used_still_works():
    run = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("[]\na9993e36 ba7816bf\nTrue\n0\n", "")
