// Shows one step of a film. The kernel has decided everything (see scene.py), and its text stays
// text. The board is painted by the Go board's painter, with the scene's marks under and over it.

const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "o", "p"];
const HELP =
  "Left and right arrows step, up and down go from change to change, O steps over a helper, and P plays.";

function child(parent, tag, className, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

function paintMarks(layer, marks) {
  layer.replaceChildren();
  for (const [shape, places, fill, stroke, width, texts, size, ink] of marks) {
    const d = outline(places.map(([x, y]) => shape.map(([dx, dy]) => [x + dx, y + dy])));
    if (shape.length) add(layer, "path", { d, fill, stroke, "stroke-width": width });
    const rim = shape.length ? {} : { stroke, "stroke-width": 100 * width };
    const words = texts.length && add(layer, "g", { ...SHRUNK, ...rim, fill: ink });
    texts.forEach((text, index) => text && inscribe(words, places[index], text, size, ""));
  }
}

// Makes the empty board in `stage`, and returns a function that paints a scene on it.
function makeBoard(stage, wood) {
  const svg = add(stage, "svg", { "aria-hidden": true });
  const layers = wood ? paintBoard(svg, wood) : { under: add(svg, "g") };
  layers.over = add(svg, "g"); // above all that the board's painter draws
  stage.classList.add(...(wood ? wood.classes : ["gl-watch-paper"]));
  for (const layer of [layers.under, layers.over]) layer.classList.add("gl-watch-marks");
  return ({ bounds: [left, top, right, bottom], stones, under, over }) => {
    svg.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    paintMarks(layers.under, under);
    if (wood) paintStones(layers, wood, { stones, dead: [] });
    paintMarks(layers.over, over);
  };
}

// Entries are used again by name, so that one with the focus keeps it.
function paintKey(key, entries, toggle) {
  const old = new Map([...key.children].map((button) => [button.name, button]));
  for (const [name, button] of old) if (!entries.some((entry) => entry.name === name)) button.remove();
  entries.forEach(({ name, text, sample, hidden, flags }, index) => {
    const button = old.get(name) ?? Object.assign(document.createElement("button"), { name });
    if (key.children[index] !== button) key.insertBefore(button, key.children[index] ?? null);
    const disabled = !sample.length;
    Object.assign(button, { className: flags.join(" "), disabled, title: `${name}: ${text}` });
    button.onclick = () => toggle(name);
    button.ariaPressed = disabled ? null : String(!hidden);
    button.replaceChildren();
    const look = { viewBox: "-0.55 -0.55 1.1 1.1", class: "gl-watch-marks", "aria-hidden": true };
    paintMarks(add(button, "svg", look), sample);
    child(button, "b", "", name);
    child(button, "span", "", `= ${text}`);
  });
}

// Returns an element for each line.
function paintListing(code, listing) {
  if (!listing.length) code.textContent = "Python has not kept this function's source, so it cannot be shown.";
  const digits = Math.max(...listing.map(([number]) => String(number).length));
  return listing.map(([number, text], row) => {
    const line = child(code, "div", number === listing[row - 1]?.[0] + 1 ? "" : "gl-watch-first");
    child(line, "i", "", number).style.width = `${digits}ch`;
    const words = child(line, "span", "");
    words.style.marginLeft = `${text.search(/\S|$/) / 2}ch`; // half the indentation, to save room
    const parts = text.trimStart().split(/(?<=\()(?!\))/); // a long line may wrap after a bracket
    for (const part of parts) words.append(part, document.createElement("wbr"));
    return line;
  });
}

function render({ model, el }) {
  const film = model.get("film");
  el.classList.add("gl-watch-view");
  el.style.setProperty("--entries", film.entries);
  const heading = child(el, "div", "");
  const calls = child(heading, "div", "gl-watch-calls");
  const caption = child(heading, "div", "gl-watch-caption");
  const panes = child(el, "div", film.ratio > 1.7 ? "gl-watch-panes gl-watch-wide" : "gl-watch-panes");
  const code = child(panes, "div", "gl-watch-code");
  Object.assign(code, { tabIndex: 0, role: "application", ariaLabel: `The source. ${HELP}` });
  const lines = paintListing(code, film.listing);
  const stage = film.ratio && child(child(panes, "div", "gl-watch-board"), "div", "gl-watch-stage");
  if (stage) stage.style.setProperty("--ratio", film.ratio);
  const paintPicture = stage ? makeBoard(stage, film.wood) : () => {};
  const key = child(el, "div", "gl-watch-key");
  Object.assign(key, { role: "group", ariaLabel: "Variables. Press one to hide or show it." });
  const printed = film.prints && child(el, "pre", "gl-watch-printed");
  if (film.ending) child(el, "div", "gl-message", film.ending).dataset.kind = film.endingKind;
  const spoken = Object.assign(child(el, "div", "gl-spoken"), { ariaLive: "polite", ariaAtomic: "true" });

  let timer;
  function show() {
    const scene = model.get("scene");
    const [step, line] = [`Step ${scene.index + 1} of ${film.count}`, lines[scene.rows[0]]];
    [calls.textContent, caption.textContent] = [`${step}, in ${scene.calls}`, scene.caption];
    el.classList.toggle("gl-watch-failed", scene.failed);
    lines.forEach((each, row) => each.classList.toggle("gl-watch-now", scene.rows.includes(row)));
    const focused = key.contains(document.activeElement) && document.activeElement;
    paintKey(key, scene.key, (toggle) => model.send({ toggle }));
    // If the focus were lost with its variable, the next key would go to JupyterLab.
    if (focused) (focused.isConnected && !focused.disabled ? focused : code).focus({ preventScroll: true });
    paintPicture(scene);
    if (printed) [printed.textContent, printed.scrollTop] = [scene.printed, 1e6];
    const offset = line ? line.offsetTop - code.scrollTop : 0;
    const unseen = offset < 0 || offset + line?.offsetHeight > code.clientHeight;
    if (unseen) code.scrollTop += offset - code.clientHeight / 3;
    clearTimeout(timer);
    // The next step is asked for only once this one shows, so a busy kernel gathers no backlog.
    const pause = scene.changed.length ? 650 : 300;
    if (scene.playing) timer = setTimeout(() => model.send({ played: scene.index }), pause);
  }

  function announce() {
    const { index, rows, caption, playing } = model.get("scene");
    const line = rows.length ? ` Line ${film.listing[rows[0]].join(": ")}` : "";
    if (!playing) spoken.textContent = `Step ${index + 1} of ${film.count}. ${caption}${line}`;
  }

  function press(event) {
    const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!el.closest(".gl-board")?.contains(event.target) || !KEYS.includes(name)) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.isContentEditable) return;
    event.preventDefault();
    event.stopPropagation();
    model.send({ key: name });
  }

  el.onclick = ({ target }) => target.closest("button") || code.focus({ preventScroll: true });
  show();
  model.on("change:scene", () => (show(), announce()));
  document.body.addEventListener("keydown", press, true); // before the slider takes the arrows
  return () => {
    clearTimeout(timer);
    document.body.removeEventListener("keydown", press, true);
  };
}

export default { render: whenAlive(render) };
