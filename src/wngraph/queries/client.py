"""The connection to Neo4j: logging in, transactions, and plain messages for its faults."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from wngraph.errors import InputError, ServerError
from wngraph.queries import registry

TIMEOUT_VARIABLE = "WNGRAPH_NEO4J_TIMEOUT"
READ_SECONDS = 120.0
CONNECT_SECONDS = 10.0
RETRY_SECONDS = 30.0

Target = Any  # a URI, a neo4j.Driver or a py2neo.Graph
Version = frozenset[str]  # a bookmark: it moves with every write to the database, by anyone


class Answer(NamedTuple):
    columns: tuple[str, ...]
    rows: list[neo4j.Record]
    version: Version  # of the database, when the transaction ended


class Client:
    """One database on one server. Threads may share it.

    A driver that is passed in stays open when the client closes.
    """

    def __init__(self, target: Target, *, auth: Any = None, database: str | None = None) -> None:
        if type(target).__module__.startswith("py2neo"):
            target, auth, database = _from_py2neo(target, auth, database)
        if isinstance(target, str):
            _check_uri(target)
        elif not isinstance(target, neo4j.Driver):
            raise InputError(
                "A Neo4j graph is given by a URI, a neo4j.Driver or a py2neo.Graph, "
                f"not by a {type(target).__name__}."
            )
        self.target = target
        self.auth = auth
        self.database = database
        self.place = target if isinstance(target, str) else "the driver's address"
        self._timeout = _read_timeout()
        self._drivers: dict[int, neo4j.Driver] = {}
        try:
            with self._explained(), self._session(neo4j.READ_ACCESS) as session:
                session.run("RETURN 1").consume()  # not retried, so that a bad address fails fast
        except BaseException:
            self.close()
            raise

    @property
    def flags(self) -> str:
        """This database as the command line names it, for advice in messages."""
        uri = self.target if isinstance(self.target, str) else "URI"
        return f"{uri} --database {self.database}" if self.database else uri

    def read(self, cypher: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a query in a read transaction with a time limit, retrying if the server restarts."""
        return self.ask(cypher, parameters).rows

    def value(self, cypher: str, /, **parameters: Any) -> Any:
        """The one value of a query. One collected list arrives much sooner than many rows."""
        return self.read(cypher, **parameters)[0][0]

    def ask(
        self, cypher: str, parameters: dict[str, Any] | None = None, after: Version | None = None
    ) -> Answer:
        """Like ``read``, and also tell which version answered. It is no older than ``after``."""

        @neo4j.unit_of_work(timeout=self._timeout)
        def work(transaction: neo4j.ManagedTransaction) -> tuple[Any, list[neo4j.Record]]:
            result = transaction.run(cypher, parameters)
            return tuple(result.keys()), list(result)

        with self._explained(), self._session(neo4j.READ_ACCESS, after) as session:
            return Answer(*session.execute_read(work), session.last_bookmarks().raw_values)

    @contextmanager
    def writing(self) -> Iterator[neo4j.Transaction]:
        """A write transaction. It is not retried, since a lost reply may hide a commit."""
        with (
            self._explained(),
            self._session(neo4j.WRITE_ACCESS) as session,
            session.begin_transaction() as transaction,
        ):
            yield transaction

    def close(self) -> None:
        if driver := self._drivers.pop(os.getpid(), None):
            driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        if hasattr(self, "_drivers"):
            self.close()

    def _session(self, access: str, after: Version | None = None) -> neo4j.Session:
        driver = self._driver()
        return driver.session(
            database=self.database,
            default_access_mode=access,
            bookmarks=neo4j.Bookmarks.from_raw_values(after or ()),
            fetch_size=-1,
            notifications_min_severity="OFF",
            # In a cluster, such as Aura, this lets a read see the write before it.
            bookmark_manager=(
                driver.execute_query_bookmark_manager
                if isinstance(driver, neo4j.Neo4jDriver)
                else None
            ),
        )

    def _driver(self) -> neo4j.Driver:
        if not isinstance(self.target, str):
            return self.target
        process = os.getpid()  # a forked child must not talk over its parent's sockets
        return self._drivers.get(process) or self._drivers.setdefault(process, self._connect())

    def _connect(self) -> neo4j.Driver:
        uri = self.target
        login: dict[str, Any] = {"auth": self.auth}
        if self.auth is None and (password := os.environ.get("NEO4J_PASSWORD")):
            login = {"auth": (os.environ.get("NEO4J_USERNAME") or registry.USER, password)}
        elif self.auth is None and (served := registry.find(uri)):
            uri = served.uri  # "localhost" may also mean ::1
            login = _login_to_only(uri, served)
        return neo4j.GraphDatabase.driver(
            uri,
            **login,
            connection_timeout=CONNECT_SECONDS,
            max_transaction_retry_time=RETRY_SECONDS,
            telemetry_disabled=True,
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError as error:
            raise ServerError(
                f"Neo4j at {self.place} refused the login. {self._login_advice()}"
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            raise ServerError(
                f"Cannot reach Neo4j at {self.place}. Check the address (Bolt's port is usually "
                f"{registry.BOLT_PORT}), or start a server with: wngraph serve"
            ) from error
        except exceptions.Neo4jError as error:
            if "TransactionTimedOut" in str(error.code):
                raise ServerError(
                    f"Neo4j at {self.place} ran past the time limit for one query "
                    f"({self._timeout:g} s). Set {TIMEOUT_VARIABLE} to allow more seconds."
                ) from error
            raise ServerError(f"Neo4j at {self.place} reports: {error.message}") from error
        except exceptions.DriverError as error:
            raise ServerError(f"Cannot use Neo4j at {self.place}: {error}") from error

    def _login_advice(self) -> str:
        if self.auth is not None or not isinstance(self.target, str):
            return "Check the user name and password."
        served = registry.find(self.target)
        if os.environ.get("NEO4J_PASSWORD"):
            unset = ", or unset them to use the password of `wngraph serve`" if served else ""
            return f"Check NEO4J_USERNAME and NEO4J_PASSWORD{unset}."
        if served:
            path = os.path.join(served.folder, registry.PASSWORD_FILE)  # noqa: PTH118
            return f"If you changed its password, write the new one in {path}."
        return "Set NEO4J_USERNAME and NEO4J_PASSWORD, or pass auth=(user, password) in Python."


def _login_to_only(uri: str, served: registry.Running) -> dict[str, Any]:
    """Driver options that give a local server's password to that server and to no successor."""

    def check_before_connecting(address: neo4j.Address) -> list[neo4j.Address]:
        now = registry.find(uri)
        if now is None or now.folder != served.folder:
            raise exceptions.ServiceUnavailable("The server has stopped.")
        return [address]

    return {"auth": (registry.USER, served.password()), "resolver": check_before_connecting}


def _check_uri(uri: str) -> None:
    if "@" in uri or "password" in uri.lower().partition("?")[2]:
        # the address is repeated in messages, so this one must not be
        raise InputError(
            "Leave the user and password out of the address. Set NEO4J_USERNAME and "
            "NEO4J_PASSWORD, or pass auth=(user, password) in Python."
        )
    try:
        address = urlsplit(uri)
        usable = address.scheme.partition("+")[0] in ("bolt", "neo4j") and address.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError(f"{uri!r} is not a Neo4j address, such as bolt://localhost:7687.")


def _from_py2neo(graph: Any, auth: Any, database: str | None) -> tuple[str, Any, str | None]:
    """py2neo cannot set a time limit or make constraints on Neo4j 5, so take only its login."""
    profile = graph.service.profile
    if profile.protocol != "bolt":
        raise InputError("Connect the py2neo.Graph over Bolt, as in bolt://localhost:7687.")
    security = "" if not profile.secure else "+s" if profile.verify else "+ssc"
    uri = f"{'neo4j' if profile.routing else 'bolt'}{security}://{profile.address}"
    return uri, auth or profile.auth, database or graph.name


def _read_timeout() -> float:
    text = os.environ.get(TIMEOUT_VARIABLE)
    try:
        seconds = float(text or READ_SECONDS)
    except ValueError:
        seconds = 0
    if not 0 < seconds < 1e9:
        raise InputError(f"{TIMEOUT_VARIABLE} must be a number of seconds above 0, not {text!r}.")
    return seconds
