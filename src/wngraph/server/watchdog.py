"""Stops the server when the process that started it ends, even by a kill.

That process holds this one's standard input open for as long as it lives.
"""

import sys
from contextlib import suppress

import psutil

if __name__ == "__main__":
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(int(sys.argv[1]))
        sys.stdin.read()
        server.terminate()
