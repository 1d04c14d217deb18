"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="Settings to use, in place of config.toml.")
]
StateDirOption = Annotated[
    Path | None, typer.Option("--state-dir", metavar="DIR", help="Where saves and calibration are kept.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines only.")]
