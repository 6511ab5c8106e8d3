// Runs before Neo4j Browser does, and adds to what Browser keeps in local storage.
// Whatever the user has changed or deleted there stays so.
function start({ style, favourites, path }) {
  const read = (key) => JSON.parse(localStorage.getItem(`neo4j.${key}`));
  const write = (key, value) => localStorage.setItem(`neo4j.${key}`, JSON.stringify(value));
  const ours = read("wngraph") ?? {};

  // After ":style reset", Browser's colours are back until the page is loaded again.
  if (!ours.styled || !read("grass")) write("grass", { ...read("grass"), ...style });

  const given = ours.favourites ?? [];
  const added = Object.keys(favourites).filter((name) => !given.includes(name));
  if (added.length) {
    const folder = "wngraph";
    const documents = added.map((name) => ({ id: `${folder}-${name}`, content: favourites[name], folder }));
    write("documents", [...(read("documents") ?? []), ...documents]);
    write("folders", [...(read("folders") ?? []).filter(({ id }) => id !== folder), { id: folder, name: folder }]);
  }

  // Browser looks for a named guide on other hosts. Ours is here.
  const fetch = window.fetch;
  window.fetch = (url, ...rest) => fetch(/^https?:\/\/[^/]+\/wngraph$/.test(url) ? "wngraph.html" : url, ...rest);

  const settings = read("settings") ?? {};
  const first = linkedPath(path) ?? ":play wngraph";
  if ([undefined, ":play start", ours.first].includes(settings.initCmd)) {
    write("settings", { ...settings, initCmd: first });
  }
  write("wngraph", { styled: true, favourites: [...given, ...added], first });
}

// Any site can link here, so a link's query is never run: only its ids are, inside our own query.
function linkedPath(path) {
  const [before, after] = path.split("$ids");
  const query = new URLSearchParams(location.search).get("arg");
  if (!query?.startsWith(before) || !query.endsWith(after)) return null;
  try {
    const ids = JSON.parse(query.slice(before.length, -after.length)).map(String);
    return before + JSON.stringify(ids) + after;
  } catch {
    return null;
  }
}
