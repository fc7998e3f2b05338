"""What can be wrong with a tap board, in the words that the log and the commands use."""

from enum import Enum


class Problem(Enum):
    ABSENT = "not found; check its USB cable"
    BUSY = "the port is in use by another program"
    UNUSABLE = "the port cannot be opened"
    OTHER_FIRMWARE = "other firmware, or none, is on the port; flash wiring/tap-board"
    OTHER_VERSION = "another protocol version; flash this release's wiring/tap-board"
    CHATTER = "ignored some bytes while it was starting"
    SILENT = "fell silent"
    UNPLUGGED = "unplugged"
    RESET = "restarted; check its power"
    OVERRUN = "overrun: it sampled faster than it could send"
    CORRUPT = "bytes were corrupt or lost; check its USB cable"
