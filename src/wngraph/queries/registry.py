"""Which local servers are running, so that a client finds the password of the one it calls."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from wngraph._base.home import atomic_write, home, index_path

HOST = "127.0.0.1"
USER = "neo4j"
BOLT_PORT = 7687
HTTP_PORT = 7474
PASSWORD_FILE = "password"


@dataclass(frozen=True)
class Running:
    """The record that a server leaves while it runs. A kill leaves it behind."""

    folder: str
    pid: int
    bolt_port: int
    http_port: int

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt_port}"

    @property
    def browser_url(self) -> str:
        return f"http://{HOST}:{self.http_port}/browser/"

    def password(self) -> str:
        return read_password(Path(self.folder))

    def is_listening(self) -> bool:
        """Whether this very server, and not some later process, holds the Bolt port."""
        try:
            process = psutil.Process(self.pid)
            return (
                process.username() == psutil.Process().username()
                and f"--home-dir={self.folder}" in process.cmdline()
                and any(
                    socket.status == psutil.CONN_LISTEN and socket.laddr[1:] == (self.bolt_port,)
                    for socket in process.net_connections("tcp")
                )
            )
        except psutil.Error:
            return False

    def note_edits(self, has_edits: bool) -> None:
        """Leave a mark, so that commands on the embedded index can say that it lacks them."""
        mark = Path(self.folder, "edited")
        mark.touch() if has_edits else mark.unlink(missing_ok=True)

    def publish(self) -> None:
        path = _record_path(self.bolt_port)
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as scratch:
            scratch.write_text(json.dumps(asdict(self)), "utf-8")

    def withdraw(self) -> None:
        _record_path(self.bolt_port).unlink(missing_ok=True)


def find(uri: str) -> Running | None:
    """The live ``wngraph serve`` at this address, if that is what is there."""
    try:
        address = urlsplit(uri)
        if address.scheme not in ("bolt", "neo4j") or address.hostname not in ("localhost", HOST):
            return None
        running = Running(**json.loads(_record_path(address.port or BOLT_PORT).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    return running if running.is_listening() else None


def folder_of(graph: str) -> Path:
    """Where ``wngraph serve`` keeps the database of the graph with this name."""
    return (home() / "neo4j" / index_path(graph).stem).resolve()


def serving(graph: str) -> Running | None:
    """The live ``wngraph serve`` of the graph with this name."""
    for record in (home() / "running").glob("*.json"):
        running = find(f"bolt://{HOST}:{record.stem}")
        if running and Path(running.folder) == folder_of(graph):
            return running
    return None


def read_password(folder: Path) -> str:
    return (folder / PASSWORD_FILE).read_text("utf-8").strip()


def _record_path(bolt_port: int) -> Path:
    return home() / "running" / f"{bolt_port}.json"
