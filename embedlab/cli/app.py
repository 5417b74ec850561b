"""`embedlab app`"""

import os
import socket
import subprocess
import sys
from pathlib import Path

import click

from embedlab.errors import InputError
from embedlab.resources import ROOT


@click.command("app")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    help="The port to listen on. Default: 8501, or the next free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Use 0.0.0.0 to let other computers connect, as in a class.",
)
@click.option(
    "--data-dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder whose files and folders every visitor may use as corpora.",
)
@click.option(
    "--shared",
    is_flag=True,
    help="Treat everyone as a visitor, who has a quota and cannot download corpora. Use this "
    "behind a proxy.",
)
def command(port: int | None, host: str, data_dir: Path | None, shared: bool) -> None:
    """Open the app in a browser."""
    _check_address(host, port)
    if data_dir:
        os.environ["EMBEDLAB_DATA_DIR"] = str(data_dir.resolve())
    if shared:
        os.environ["EMBEDLAB_SHARED"] = "1"
    server = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    server += [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    if os.name == "nt":  # There, exec would hand the prompt back while the server runs on.
        sys.exit(subprocess.call(server))
    os.execv(sys.executable, server)


def _check_address(host: str, port: int | None) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise InputError(
            f"Cannot serve on {host}, port {port or 8501}: {cause}. Choose another --port or "
            "--host."
        ) from error
