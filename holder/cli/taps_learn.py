"""`holder taps learn`."""

import argparse
from pathlib import Path

from holder.cli.lesson_report import report_and_save
from holder.errors import BadInputError
from holder.pins import MAX_SEATS
from holder.taps.wav_or_edges import kind_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "traces", nargs="+", type=Path, metavar="TRACE", help="one for each seat, in seat order"
    )
    parser.add_argument("--out", required=True, type=Path, metavar="FILE", help="the calibration")


def run(arguments: argparse.Namespace) -> int:
    traces: list[Path] = arguments.traces
    if not 2 <= len(traces) <= MAX_SEATS:
        raise BadInputError(f"give 2 to {MAX_SEATS} traces, one for each seat, not {len(traces)}")
    if arguments.out.resolve() in [trace.resolve() for trace in traces]:
        raise BadInputError(f"--out {arguments.out} would overwrite one of the traces")
    return report_and_save(kind_of(traces).learn_from_traces(traces), arguments.out)
