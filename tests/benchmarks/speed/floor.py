"""The floor: a bare asyncio loop that reads an edge and calls back."""

import asyncio
import os
import struct
import sys
import time

EDGE = struct.Struct("qii")


def on_edge():
    at_us, _, high = EDGE.unpack(os.read(edges, EDGE.size))
    if high:
        os.write(1, b"%d\n" % (time.monotonic_ns() // 1000 - at_us))


edges = int(sys.argv[1])
loop = asyncio.new_event_loop()
loop.add_reader(edges, on_edge)
loop.call_soon(os.write, 1, b"ready 0\n")
loop.run_forever()
