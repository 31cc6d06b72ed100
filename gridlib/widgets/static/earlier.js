// A board's earlier work: a button for the latest entry, and a list that opens beneath it.
// The kernel sends only as many entries as are asked for, so a long list slows nothing.

const PAGE = 12; // entries
const HTML = `
  <div class="gl-earlier-bar">
    <button class="jupyter-button gl-earlier-toggle" aria-expanded="false"></button>
    <button class="jupyter-button gl-earlier-latest"><img alt=""><span></span></button>
  </div>
  <ul aria-label="Earlier work" hidden></ul>
  <button class="jupyter-button gl-earlier-more" hidden>Show more</button>`;
const ENTRY = `
  <button class="gl-earlier-open" title="Put this on the board"><img alt=""><span></span><time></time></button>
  <button class="jupyter-button gl-earlier-delete">Delete</button>`;

function fill(button, { png, words }) {
  const image = button.querySelector("img");
  image.hidden = !png;
  if (png) image.src = `data:image/png;base64,${png}`;
  button.querySelector("span").textContent = words;
}

function render({ model, el }) {
  el.classList.add("gl-earlier");
  el.innerHTML = HTML;
  const [bar, list, more] = el.children;
  const [toggle, latest] = bar.children;

  function item(entry) {
    const li = document.createElement("li");
    li.innerHTML = ENTRY;
    const [open, remove] = li.children;
    fill(open, entry);
    const date = new Date(1000 * entry.seconds);
    open.lastChild.textContent = date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    open.onclick = () => model.send({ open: entry.key });
    // Nothing undoes a deletion, so it takes two separate clicks.
    remove.onblur = () => (remove.textContent = "Delete");
    remove.onclick = (event) => {
      if (remove.textContent === "Delete") remove.textContent = "Delete for good?";
      else if (event.detail < 2) model.send({ delete: entry.key });
    };
    return li;
  }

  function show() {
    const { entries, total } = model.get("listing");
    el.hidden = !total;
    if (!total) return;
    toggle.textContent = `Earlier work (${total.toLocaleString("en")})`;
    toggle.setAttribute("aria-expanded", !list.hidden);
    fill(latest, { ...entries[0], words: `Bring back: ${entries[0].words}` });
    latest.onclick = () => model.send({ open: entries[0].key });
    // If the focus fell to the page, the next key would be a command to JupyterLab.
    const hadFocus = [list, more].some((part) => part.contains(document.activeElement));
    list.replaceChildren(...(list.hidden ? [] : entries.map(item)));
    more.hidden = list.hidden || entries.length === total;
    if (hadFocus && (more.hidden || document.activeElement !== more)) toggle.focus({ preventScroll: true });
  }

  toggle.onclick = () => {
    list.hidden = !list.hidden;
    model.send({ wanted: list.hidden ? 1 : PAGE });
    show();
  };
  more.onclick = () => model.send({ wanted: list.children.length + 2 * PAGE });
  model.on("change:listing", show);
  // The list opens below the button, which may be at the foot of the window.
  new ResizeObserver(() => {
    if (!list.hidden && document.activeElement === toggle) list.scrollIntoView({ block: "nearest" });
  }).observe(list);
  show();
}

export default { render: whenAlive(render) };
