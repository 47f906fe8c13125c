"""The entry point of `python -m cpmodel`."""

import os
import sys

if __name__ == "__main__":
    # -m puts the current folder on the path, where a user's baseline.py would hide our package of that name.
    if sys.path[0] == os.getcwd() and not os.path.exists(os.path.join("cpmodel", "__main__.py")):
        del sys.path[0]

    from cpmodel.cli.main import run

    run()
