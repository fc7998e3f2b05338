"""The peer at its best: virtual platform, cached configuration, no text interface, BCP or logs."""

import logging
import os
import struct
import sys
import threading
import time

from mpf.core.config_loader import YamlMultifileConfigLoader
from mpf.core.machine import MachineController

EDGE = struct.Struct("qii")
OPTIONS = {
    "force_platform": "virtual",
    "bcp": False,
    "text_ui": False,
    "production": False,
    "force_assets_load": False,
    "configfile": ["config.yaml"],
    "platform_integration_test": False,
}
injected_ns = 0


def inject():
    global injected_ns
    process_switch, loop = machine.switch_controller.process_switch, machine.clock.loop
    while record := os.read(edges, EDGE.size):
        high = EDGE.unpack(record)[2]
        injected_ns = time.monotonic_ns()  # so that this thread's own wake-up is not counted
        loop.call_soon_threadsafe(process_switch, "s_seat", high, True)


def on_switch():
    os.write(1, b"%d\n" % ((time.monotonic_ns() - injected_ns) // 1000))


def on_ready(**kwargs):
    machine.switch_controller.add_switch_handler("s_seat", on_switch)
    threading.Thread(target=inject, daemon=True).start()
    os.write(1, b"ready 0\n")


edges, folder = int(sys.argv[1]), sys.argv[2]
logging.disable()
config = YamlMultifileConfigLoader(folder, ["config.yaml"], True, True).load_mpf_config()
machine = MachineController(OPTIONS, config)
if not machine.initialize_mpf():
    sys.exit("the peer did not start")
machine.clock.loop.call_soon(on_ready)
machine._run_loop()
