"""The `truthdiscovery` package pins old libraries, so it gets an environment of its own."""

import argparse
import os
import subprocess


def peer_python(description):
    """The interpreter named on the command line, or one that uv sets up. Building it needs cairo's headers."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--peer-python", help="a Python that has truthdiscovery")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Both sides compile their modules once, as installed ones do.
    if given := parser.parse_args().peer_python:
        return given
    home = os.path.join(os.path.dirname(__file__), ".venv")
    subprocess.run(["uv", "venv", "--quiet", "--allow-existing", "--no-project", "--python", "3.11", home], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", home, "truthdiscovery==1.0.4"], check=True)
    return os.path.join(home, "bin", "python")
