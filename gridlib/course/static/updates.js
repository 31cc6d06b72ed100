// A lesson that a learner has saved hides the site's own. So as each is opened, it is brought to
// the site's edition by the merge that `gridlib update` uses. A stamp in the notebook's metadata
// says which edition it is, and Python is started only if the site's stamp differs.

const STAMP = "gridlib_edition"; // as in editions.py
const BACKUPS = "before-update"; // as in workbook.py

const here = (name) => new URL(name, import.meta.url).href;

// A file of the site as it is now, and not as the browser's cache remembers it.
async function fetchLatest(name) {
  const response = await fetch(here(name), { cache: "no-cache" });
  if (!response.ok) throw Error(`${name} could not be fetched (${response.status}).`);
  return response;
}

// `open` gives the notebook as it is stored. If anything goes wrong, the learner gets that.
export function openUpdated(contents, path, open) {
  const attempt = async () => {
    const stored = await open();
    try {
      return await updated(contents, path, stored, open);
    } catch (error) {
      tell(`We could not look for new text for ${path}. Reload the page to try again.`, [error.message]);
      return open();
    }
  };
  // Two tabs take turns. A page on plain http has no locks.
  return navigator.locks ? navigator.locks.request(here(path), attempt) : attempt();
}

async function updated(contents, path, stored, open) {
  const stamps = await (await fetchLatest("editions.json")).json();
  const [stamp, storedStamp] = [stamps[path], stored.content.metadata?.[STAMP]];
  if (!stamp && storedStamp && !Object.values(stamps).includes(storedStamp)) {
    const cause = "It is a copy, or it has been renamed, or its lesson is no longer in the course.";
    tell(`${path} is from an earlier edition, and was not updated.`, [cause]);
  }
  if (!stamp || stamp === storedStamp) return stored;

  const clean = await (await fetchLatest(`../../files/${encodeURIComponent(path)}`)).text();
  const stamped = (notebook) => ({ ...notebook, metadata: { ...notebook.metadata, [STAMP]: stamp } });
  const isSaved = (await contents.getDownloadUrl(path)).startsWith("blob:");
  if (!isSaved) return { ...stored, content: stamped(JSON.parse(clean)) };

  const waiting = tell(`Looking for new text for ${path} …`);
  const old = JSON.stringify(stored.content);
  const update = await mergeInPython(path, old, clean).finally(() => waiting.remove());
  if (JSON.stringify((await open()).content) !== old) throw Error("It has just been saved in another tab.");
  const save = (where, content) => contents.save(where, { type: "notebook", format: "json", content });
  if (!update) {
    await save(path, stamped(stored.content));
    return open();
  }
  const backup = await unusedBackupName(contents, path);
  await save(backup, stored.content);
  await save(path, stamped(JSON.parse(update.text)));
  tell(`${path} was updated: ${update.summary} (backup: ${backup})`, update.advice);
  return open();
}

async function unusedBackupName(contents, path) {
  const folder = await contents.get(BACKUPS, { content: true }).catch(() => null);
  if (!folder) await contents.save(BACKUPS, { type: "directory" });
  const taken = (folder?.content ?? []).map((file) => file.path);
  for (let number = 1; ; number++) {
    const name = `${BACKUPS}/${path.replace(/\.ipynb$/, number > 1 ? `-old-${number}$&` : "-old$&")}`;
    if (!taken.includes(name)) return name;
  }
}

async function mergeInPython(name, old, clean) {
  const { pyodide, packages } = await (await fetchLatest("packages.json")).json();
  const wheel = await (await fetchLatest(packages["life-and-go"].file_name)).arrayBuffer();
  const worker = new Worker(here("merge.js"), { type: "module" });
  worker.postMessage({ home: here(pyodide), wheel, lesson: { name, old, clean } });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(Error(data.error)) : resolve(data.update));
    worker.onerror = () => reject(Error("Python could not be started."));
  }).finally(() => worker.terminate());
}

// A note that stays until it is closed. JupyterLab's own are cut off at 140 characters.
function tell(heading, lines = []) {
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const notes = document.querySelector("#gridlib-updates") ?? add(document.body, "div", { id: "gridlib-updates" });
  notes.style.cssText = `position: fixed; right: 24px; bottom: 32px; z-index: 10000; max-width: 34em;
    max-height: 60vh; overflow: auto; box-shadow: var(--jp-elevation-z6)`;
  const note = add(notes, "div", { role: "status" });
  note.style.cssText = `padding: 4px 14px 12px; border-left: 4px solid var(--jp-brand-color1);
    background: var(--jp-layout-color1); color: var(--jp-ui-font-color1);
    font: var(--jp-ui-font-size1) / 1.5 var(--jp-ui-font-family)`;
  for (const textContent of [heading, ...lines]) add(note, "p", { textContent }).style.margin = "8px 0";
  add(note, "button", { textContent: "Close", className: "jupyter-button", onclick: () => note.remove() });
  return note;
}
