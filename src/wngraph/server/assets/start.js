// Runs before Neo4j Browser does, and adds to what Browser keeps in local storage.
// Whatever the user has changed or deleted there stays so.
function start({ style, favourites, edition, path }) {
  const read = (key) => JSON.parse(localStorage.getItem(`neo4j.${key}`));
  const write = (key, value) => localStorage.setItem(`neo4j.${key}`, JSON.stringify(value));
  const ours = read("wngraph") ?? {};

  // After ":style reset", Browser's colours are back until the page is loaded again.
  if (!ours.styled || !read("grass")) write("grass", { ...read("grass"), ...style });
  // The favourites of an earlier version may have been edited, so they keep a folder of their own.
  if (ours.edition !== edition) {
    const folder = `wngraph-${edition}`;
    const added = Object.entries(favourites).map(([name, content]) => ({ id: `${folder}-${name}`, content, folder }));
    const documents = (read("documents") ?? []).filter(({ id }) => !added.some((one) => one.id === id));
    const folders = (read("folders") ?? []).filter(({ id }) => id !== folder);
    for (const old of folders) if (old.name === "wngraph") old.name = "wngraph (earlier)";
    write("documents", [...documents, ...added]);
    write("folders", [...folders, { id: folder, name: "wngraph" }]);
  }

  // Browser looks for a named guide on other hosts. Ours is here.
  const fetch = window.fetch;
  window.fetch = (url, ...rest) => fetch(/^https?:\/\/[^/]+\/wngraph$/.test(url) ? "wngraph.html" : url, ...rest);

  const settings = read("settings") ?? {};
  const ids = linkedIds(path);
  const first = ids ? path.replace("$ids", () => JSON.stringify(ids)) : ":play wngraph";
  if ([undefined, ":play start", ours.first].includes(settings.initCmd)) {
    write("settings", { ...settings, initCmd: first });
  }
  write("wngraph", { styled: true, edition, first });
  improvePictures(ids ?? [[], []]);
}

// Any site can link here, so a link's query is never run: only its ids are, inside our own query.
function linkedIds(path) {
  const [before, after] = path.split("$ids");
  const query = new URLSearchParams(location.search).get("arg");
  if (!query?.startsWith(before) || !query.endsWith(after)) return null;
  try {
    const [senses, subsumers, all] = JSON.parse(query.slice(before.length, -after.length));
    return [senses, subsumers, all].map((ids) => ids.map(String));
  } catch {
    return null;
  }
}

// Browser shrinks a picture to fit, names and all, and its style sheets cannot single out a node.
// Nor does it wrap a definition in a table.
function improvePictures([senses, subsumers]) {
  const LEAST_SCALE = 1.15; // of a 10-pixel name
  const MOST_ENLARGED = 3.5; // beyond this, names would only cover each other
  const sheet = document.head.appendChild(document.createElement("style"));
  sheet.textContent = `
    [data-testid=frameContents] td, [data-testid=frameContents] td * { white-space: pre-wrap !important; }
    g.node text { scale: var(--enlarged, 1); paint-order: stroke; stroke: #fffb; stroke-width: 2px; }
    g.node[data-role] .b-outline { stroke: #1f2933; stroke-width: 7px; }
    g.node[data-role=subsumer] .b-outline { stroke: #c2410c; }
    g.node .role { font: italic bold 10px sans-serif; text-anchor: middle; fill: #1f2933; }`;

  function mark(node) {
    const id = node.__data__?.propertyMap?.id;
    const role = senses.includes(id) ? "sense" : subsumers.includes(id) ? "subsumer" : null;
    const command = node.closest("[data-testid=frame]")?.textContent;
    if (!role || !command?.includes(JSON.stringify(senses))) return;
    node.dataset.role = role;
    const label = node.appendChild(document.createElementNS(node.namespaceURI, "g"));
    label.innerHTML = `<text class="role" y="-10">${role}${role === "sense" && subsumers.includes(id) ? ", subsumer" : ""}</text>`;
  }

  // The panel of properties covers part of a picture. Browser remembers that it was closed.
  let isPanelClosed = false;
  function closePanel() {
    const button = document.querySelector("[title^='Collapse the node properties' i]");
    isPanelClosed = Boolean(button);
    button?.click();
  }

  new MutationObserver((changes) => {
    if (!isPanelClosed) closePanel();
    for (const { target } of changes) {
      if (target.matches("g.node:not([data-role])")) mark(target);
      if (target.getAttribute("transform")?.includes("scale") && target.querySelector("g.node")) {
        const enlarged = Math.min(MOST_ENLARGED, Math.max(1, LEAST_SCALE / target.getScreenCTM().a));
        target.style.setProperty("--enlarged", enlarged);
      }
    }
  }).observe(document.documentElement, { subtree: true, attributeFilter: ["transform"] });
}
