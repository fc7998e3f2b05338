"""`holder config default`"""

import argparse

from holder.config_template import default_config_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(arguments: argparse.Namespace) -> int:
    print(default_config_text(), end="")
    return 0
