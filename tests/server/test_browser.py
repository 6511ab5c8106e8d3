"""Neo4j Browser as `wngraph serve` sets it up, driven in Chromium."""

import base64
import html
import json
import re
import shlex
import sys
from contextlib import contextmanager
from importlib.resources import files
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from toy import toy_graph

import wngraph
from wngraph import InputError
from wngraph.ingestion.neo4j.load import write
from wngraph.jobs.drawing.parts import COLOURS
from wngraph.queries import library
from wngraph.server.browser import path_url

PATIENCE = 90_000  # milliseconds
DROP = """async ([name, content]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], name));
    const drop = new DragEvent("drop", {dataTransfer: transfer, bubbles: true, cancelable: true});
    document.querySelector("[data-testid=main]").dispatchEvent(drop);
}"""


@pytest.fixture(scope="module")
def visit(chromium, wordnet_server):
    """Log in as a first-time visitor. No request may leave this computer, or try to."""

    @contextmanager
    def logged_in(url, *, set_up=True, stored=None):
        hosts = set()

        def check(route):
            hosts.add(host := urlsplit(route.request.url).hostname)
            if host != "127.0.0.1" or (not set_up and route.request.url.endswith("wngraph.js")):
                route.abort()
            else:
                route.continue_()

        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            context.set_default_timeout(PATIENCE)
            context.route("**/*", check)
            for key, value in (stored or {}).items():
                context.add_init_script(f"localStorage['neo4j.{key}'] ??= '{json.dumps(value)}'")
            page = context.new_page()
            page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).hostname))
            page.goto(url)
            for field, text in zip(("username", "password"), wordnet_server.auth, strict=True):
                page.get_by_test_id(field).fill(text)
            page.get_by_test_id("connect").click()
            yield page
        assert hosts == {"127.0.0.1"}

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=chromium, args=[no_names])
        yield logged_in


def drawn(page, count):
    """The caption and colour of each node in the newest picture, once it has so many."""
    nodes = page.get_by_test_id("frame").first.locator("g.node")
    expect(nodes).to_have_count(count)
    expect(nodes.first).to_be_visible()
    fill = "node.querySelector('circle.b-outline').getAttribute('fill')"
    return dict(nodes.evaluate_all(f"all => all.map(node => [node.textContent.trim(), {fill}])"))


def assert_readable(page):
    """Once the picture is at rest, names are 10 pixels or more on the screen, and in the frame."""
    page.wait_for_function("""() => {
        const picture = document.querySelector("[data-testid=frame] g.node").ownerSVGElement;
        const frame = picture.getBoundingClientRect();
        return [...picture.querySelectorAll("g.node text")].every((text) => {
            const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
            const box = text.getBoundingClientRect();
            return size >= 10 && box.top >= frame.top && box.bottom <= frame.bottom;
        });
    }""")


def table(page, heading):
    """The rows of the newest result, once it shows as a table with this heading."""
    frame = page.get_by_test_id("frame").first
    expect(frame.get_by_role("columnheader", name=heading, exact=True)).to_be_visible()
    return frame.locator("tbody tr")


def open_favourite(page, name):
    page.get_by_text(f"{name}: {library.named(name).summary}", exact=True).click()
    expect(page.get_by_test_id("currentlyEditing")).to_contain_text(f"{name}:")


def await_stored(page, key, text):
    for _ in range(PATIENCE // 100):
        if text in page.evaluate("key => localStorage[key] ?? ''", f"neo4j.{key}"):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"Browser did not store its {key}")


def check_style(page):
    nodes = drawn(page, 5)
    assert nodes.pop("well")
    assert nodes == {f"well.{pos}.01": COLOURS[pos][0] for pos in "nvar"}


def check_favourites(page):
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_test_id("expandFolder-wngraph").click()
    for name in library.NAMES:
        title = f"{name}: {library.named(name).summary}"
        expect(page.get_by_text(title, exact=True)).to_have_count(1)


def test_the_guide_the_style_and_the_favourites_are_there_at_once(visit, wordnet_server):
    with visit(wordnet_server.browser_url) as page:
        page.locator("pre.runnable i").first.click()
        check_style(page)
        assert_readable(page)
        page.locator("pre.runnable i").nth(1).click()
        expect(table(page, "definition").first).to_contain_text("sloping land")
        check_favourites(page)
        page.get_by_test_id("nextSlide").click()
        entry = page.locator("details", has_text="is-a-path")
        entry.locator("summary").click()
        entry.locator("pre i").click()
        expect(page.locator("g.node", has_text="bicycle.n.01")).to_have_count(1)

        open_favourite(page, "lin")
        expect(page.locator(".view-line", has_text='"dog"')).to_be_in_viewport()
        page.get_by_test_id("editor-Run").click()
        expect(table(page, "lin")).to_have_text([re.compile("0.8325.*dog.*cat.*carnivore.n.01")])
        for name, count in [("paths-to-root", 15), ("parts", 20)]:
            open_favourite(page, name)
            page.get_by_test_id("editor-Run").click()
            drawn(page, count)
            assert_readable(page)


def test_the_favourites_of_an_earlier_version_are_kept(visit, wordnet_server):
    earlier = {
        "wngraph": {"styled": True, "favourites": ["lin"]},
        "folders": [{"id": "wngraph", "name": "wngraph"}],
        "documents": [{"id": "wngraph-lin", "content": "// my own lin", "folder": "wngraph"}],
    }
    with visit(wordnet_server.browser_url, stored=earlier) as page:
        check_favourites(page)
        page.get_by_test_id("expandFolder-wngraph (earlier)").click()
        expect(page.get_by_text("my own lin")).to_be_visible()


def test_explain_opens_on_the_path(visit, wordnet_server, cli, tmp_path):
    record = "import sys; open('url.txt', 'w').write(sys.argv[1])"
    stand_in = {"BROWSER": shlex.join([sys.executable, "-c", record]) + " %s"}
    done = cli("explain", "dog", "idea", "--open", "--graph", wordnet_server.uri, env=stand_in)
    url = (tmp_path / "url.txt").read_text()
    assert url in done.stderr
    assert wordnet_server.auth[1] not in done.stderr + done.stdout
    with visit(url) as page:
        drawn(page, 14)
        expect(page.locator("g.relationship")).to_have_count(13)
        assert_readable(page)
        marked = page.locator("g.node[data-role]")
        expect(marked).to_have_count(3)
        assert {"".join(text.split()) for text in marked.all_text_contents()} == {
            "dog.n.01sense",
            "idea.n.01sense",
            "entity.n.01subsumer",
        }

        awkward = ['"] RETURN 1 //', r"\u0022", "a&b#c+d%20;", "$&"]
        await_stored(page, "connections", wordnet_server.auth[1])
        page.goto(path_url([awkward, awkward, [*awkward, "02084071-n"]], wordnet_server.uri, None))
        assert set(drawn(page, 1)) == {"dog.n.01"}

        # A link's own Cypher only fills the editor.
        page.goto(url.replace("%5D%20AS%20ids", quote("] + [toString(1)] AS ids")))
        expect(page.get_by_test_id("frame").first).to_contain_text("Words and concepts in Neo4j")


def test_the_exported_files_set_up_a_plain_browser(visit, wordnet_server, cli, tmp_path):
    cli("export-browser", "out")
    query = 'MATCH path = (:Word {text: "well"})-[:SENSE {number: 1}]->() RETURN path'
    with visit(f"{wordnet_server.browser_url}?cmd=edit&arg={quote(query)}", set_up=False) as page:
        expect(page.get_by_test_id("stream")).to_contain_text("You are connected")
        for name in ("wngraph.grass", "wngraph-favourites.zip"):
            content = base64.b64encode((tmp_path / "out" / name).read_bytes()).decode()
            page.evaluate(DROP, [name, content])
            await_stored(page, "grass", "node.Noun")
        page.get_by_test_id("editor-Run").click()
        check_style(page)
        check_favourites(page)


def test_the_guides_own_queries_work(scratch_server, cypher):
    kinds = {name: ["thing"] for name in ("dog.n.01", "car.n.01", "bicycle.n.01", "well", "bank")}
    write(toy_graph({"thing": [], **kinds}).store.index(), scratch_server.uri)
    guide = files("wngraph.server").joinpath("assets", "guide.html").read_text("utf-8")
    queries = re.findall("<pre.*?>(.*?)</pre>", guide, re.S)
    assert [len(cypher(html.unescape(query))) for query in queries] == [1, 1, 1, 1]
    wngraph.annotate(scratch_server.uri)
    with wngraph.open(scratch_server.uri) as edited:
        assert edited.similarity("labradoodle", "dog.n.01", measure="path") == 1 / 2


def test_a_link_for_a_server_of_ones_own():
    link = urlsplit(path_url([["x"], [], ["x"]], "neo4j://[::1]:9", "words"))
    assert (link.netloc, link.path) == ("[::1]:7474", "/browser/")
    fields = parse_qs(link.query)
    assert (fields["dbms"], fields["db"]) == (["neo4j://[::1]:9"], ["words"])
    with pytest.raises(InputError, match="not a web address"):
        path_url([["x"], [], ["x"]], "bolt://localhost:9", None, "localhost/browser")
