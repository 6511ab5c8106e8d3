"""Neo4j Browser's style, favourites and guide, and links that open it on a path."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit
from zipfile import ZipFile
from zlib import crc32

from wngraph._base.home import atomic_write
from wngraph._base.records import POS_NAMES
from wngraph.errors import InputError
from wngraph.jobs.drawing.parts import COLOURS
from wngraph.queries import library, load, registry

# Even with telemetry off, Browser would call for fonts, news, feedback and crash reports.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; font-src 'self' data:; "
    "connect-src 'self' ws://127.0.0.1:* ws://localhost:* http://127.0.0.1:* http://localhost:*; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; object-src 'none'; frame-ancestors 'none'"
)
_FOLDER = "wngraph"


def install(resources: Path, jars: Sequence[Path]) -> dict[str, str]:
    """Put Browser with our additions in ``resources``, and return the settings that it needs.

    The server shows only the first ``browser`` folder on its class path, so all of it is unpacked.
    """
    with ZipFile(next(jar for jar in jars if jar.name.startswith("neo4j-browser"))) as jar:
        jar.extractall(resources, [name for name in jar.namelist() if name.startswith("browser/")])
    site = resources / "browser"
    page = (site / "index.html").read_text("utf-8")
    page = page.replace("<script", '<script src="wngraph.js"></script><script', 1)
    setup = {"style": _style(), "favourites": _favourites(), "path": load("browser/path")}
    setup["edition"] = f"{crc32(json.dumps(_favourites()).encode()):x}"
    (site / "index.html").write_text(page, "utf-8")
    (site / "wngraph.js").write_text(
        f"{_asset('start.js')}\nstart({json.dumps(setup)});\n", "utf-8"
    )
    (site / "wngraph.html").write_text(_guide(), "utf-8")
    return {
        "dbms.security.http_static_content_security_policy_header": _POLICY,
        "browser.remote_content_hostname_whitelist": f"localhost,{registry.HOST}",
    }


def export(folder: Path) -> tuple[Path, Path]:
    """Write a style sheet and an archive of favourites, in the forms that Browser imports."""
    folder.mkdir(parents=True, exist_ok=True)
    style, favourites = folder / "wngraph.grass", folder / "wngraph-favourites.zip"
    with atomic_write(style) as scratch:
        scratch.write_text("".join(_grass_rule(*rule) for rule in _style().items()), "utf-8")
    with atomic_write(favourites) as scratch, ZipFile(scratch, "w") as archive:
        for name, cypher in _favourites().items():
            archive.writestr(f"{_FOLDER}/{name}.cypher", cypher)
    return style, favourites


def path_url(
    ids: Sequence[Sequence[str]], uri: str, database: str | None, page: str | None = None
) -> str:
    """A link that puts the query for a path in the editor. Our own Browser also runs it.

    ``ids`` are those of the two senses, of their subsumers, and of the whole path.
    """
    if page is None:
        running, server = registry.find(uri), urlsplit(uri)
        host = server.netloc.removesuffix(f":{server.port}")
        page = running.browser_url if running else f"http://{host}:{registry.HTTP_PORT}/browser/"
    elif not page.startswith(("http://", "https://")):
        raise InputError(f"{page!r} is not a web address, such as http://localhost:7474/browser/.")
    cypher = library.bind(load("browser/path"), {"ids": ids})
    # Browser decodes the whole link before it splits it.
    cypher = cypher.replace("&", r"\u0026").replace("#", r"\u0023")
    fields = {"dbms": uri, **({"db": database} if database else {}), "cmd": "edit", "arg": cypher}
    return f"{page}?{urlencode(fields, quote_via=quote, safe=':/')}"


def _style() -> dict[str, dict[str, str]]:
    """Later rules win. Each label needs a colour and a caption, or Browser picks its own."""

    # Synsets are drawn large, since Browser breaks a caption only at spaces.
    def node(fill: str, border: str, caption: str, diameter: int = 110) -> dict[str, str]:
        return {
            "color": fill,
            "border-color": border,
            "caption": caption,
            "diameter": f"{diameter}px",
        }

    grey = "#e4e7eb", "#7b8794"
    return {
        "node": {
            "diameter": "50px",
            "color": grey[0],
            "border-color": grey[1],
            "border-width": "2px",
            "text-color-internal": "#1f2933",
            "font-size": "10px",
        },
        "relationship": {
            "color": "#9aa5b1",
            "shaft-width": "1px",
            "font-size": "8px",
            "padding": "3px",
            "text-color-external": "#000000",
            "text-color-internal": "#ffffff",
            "caption": "<type>",
        },
        "node.Wngraph": node(*grey, "{name}"),
        "node.WngraphInfo": node(*grey, "{title}"),
        "node.Synset": node(*grey, "{name}"),
        "node.Word": node(*grey, "{text}", diameter=80),
        **{f"node.{POS_NAMES[pos].title()}": node(*COLOURS[pos], "{name}") for pos in COLOURS},
        "relationship.HYPERNYM": {"color": "#52606d", "shaft-width": "2px"},
        "relationship.ANTONYM": {"color": "#d64545"},
    }


def _grass_rule(selector: str, properties: dict[str, str]) -> str:
    quoted = {k: f'"{v}"' if k == "caption" else v for k, v in properties.items()}
    return f"{selector} {{\n" + "".join(f"  {k}: {v};\n" for k, v in quoted.items()) + "}\n"


def _favourites() -> dict[str, str]:
    return {query.name: query.bound(query.example) for query in map(library.named, library.NAMES)}


def _guide() -> str:
    entries = (
        f'<details><summary style="cursor: pointer"><code>{q.name}</code> {escape(q.summary)}'
        f'</summary><pre class="runnable">{escape(q.bound(q.example))}</pre></details>'
        for q in map(library.named, library.NAMES)
    )
    return _asset("guide.html").replace("<!-- library -->", "\n".join(entries))


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")
