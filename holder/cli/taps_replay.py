"""`holder taps replay`."""

import argparse
import json
from pathlib import Path

from holder.errors import BadFileError
from holder.taps.calibration import Calibration
from holder.taps.calibration_file import read_calibration
from holder.taps.findings import Finding
from holder.taps.wav_or_edges import kind_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("trace", type=Path, metavar="TRACE", help="edges (CSV) or a WAV")
    parser.add_argument(
        "--calibration", type=Path, metavar="FILE", help="default: as before anyone has tapped"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a tap")


def run(arguments: argparse.Namespace) -> int:
    kind = kind_of([arguments.trace])
    calibration = _calibration(arguments.calibration, kind.SOURCE)
    for finding in kind.replay_trace(arguments.trace, calibration):
        if finding.is_tap:
            print(_as_json(finding) if arguments.json else _as_text(finding))
    return 0


def _calibration(path: Path | None, source: str) -> Calibration:
    calibration = Calibration() if path is None else read_calibration(path)
    if calibration.source not in (source, None):
        problem = f'is a "{calibration.source}" calibration, and this is a "{source}" trace'
        raise BadFileError(path, problem)
    return calibration


def _as_json(tap: Finding) -> str:
    return json.dumps({"time_us": tap.at_us, "seat": tap.seat})


def _as_text(tap: Finding) -> str:
    return f"{tap.at_us / 1e6:11.4f} s  seat {tap.seat}  {tap.why}"
