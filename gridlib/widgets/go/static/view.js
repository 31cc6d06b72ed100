// The Go board's pointer and keyboard. It knows no rule: it tells the kernel which point was
// chosen or which key was pressed, and paint.js paints whatever comes back.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const IN_ORDER = { "[": -1, "]": 1 }; // these reach every point, however tangled the graph

function towards(board, from, [dx, dy]) {
  const [x0, y0] = board.xy[from];
  const cost = (x, y) => {
    const ahead = (x - x0) * dx + (y - y0) * dy;
    return ahead > 0.2 ? ahead + 2 * Math.abs((x - x0) * dy - (y - y0) * dx) : Infinity;
  };
  return cheapest(board, cost) ?? from;
}

function describe(board, scene, point) {
  const parts = [board.names[point], STONES[scene.stones[point]] ?? "empty"];
  for (const name of ["dead", "ko"]) if (scene[name].includes(point)) parts.push(name);
  if (scene.marks.includes(point)) parts.push("marked");
  for (const { points, letter } of scene.groups) if (points.includes(point)) parts.push(letter);
  for (const [where, text] of [...scene.labels, ...scene.symbols]) if (where === point) parts.push(text);
  for (const [where, text] of scene.branches) if (where === point) parts.push(`variation ${text}`);
  for (const [where, share] of scene.squares) {
    if (where === point) parts.push(share > 0 ? "Black's" : "White's");
  }
  return parts.join(", ");
}

function render({ model, el }) {
  el.classList.add("go-view");
  el.innerHTML = `<div class="go-wood" tabindex="0" role="application"
      aria-roledescription="Go board"><svg aria-hidden="true"></svg></div>
    <div class="gl-spoken" aria-live="polite" aria-atomic="true"></div>`;
  const [wood, spoken] = el.children;
  const svg = wood.firstElementChild;
  let board, scene, layers, cursor;
  let pointed = null;
  let typing = false; // the keyboard's cursor is showing

  const hover = () => paintHover(layers, board, scene, typing ? cursor : pointed, typing);

  // The message under the wood is as wide as the wood, but never too narrow to read.
  const fitColumn = () => el.parentNode?.style.setProperty("--go-width", `${Math.max(woodWidth(board), 260)}px`);
  const placed = new ResizeObserver(() => {
    fitColumn();
    if (wood.clientWidth && !board.dotted) paintCoordinates(layers, board, (board.bounds[2] - board.bounds[0]) / wood.clientWidth);
  });

  function update() {
    if (board?.id !== model.get("board").id) {
      board = model.get("board");
      layers = paintBoard(svg, board);
      const [left, top, right, bottom] = board.bounds;
      const [width, height] = [right - left, bottom - top];
      wood.style.width = `${woodWidth(board)}px`;
      wood.classList.toggle("go-named", board.dotted);
      fitColumn();
      cursor = cheapest(board, (x, y) => Math.hypot(x - left - width / 2, y - top - height / 2));
      pointed = null;
    }
    scene = model.get("scene");
    wood.classList.toggle("go-graph", scene.graph);
    wood.setAttribute("aria-label", `${board.about} ${model.get("help")}`);
    paintScene(layers, board, scene);
    hover();
  }

  function pointAt(event) {
    const screen = new DOMPoint(event.clientX, event.clientY);
    const mouse = screen.matrixTransform(svg.getScreenCTM().inverse());
    return pointNear(board, mouse.x, mouse.y);
  }

  function point(at) {
    if (at === pointed && !typing) return;
    [pointed, typing] = [at, false];
    requestAnimationFrame(hover); // to paint now would make a quick click wait for a layout
  }

  function moveCursor(to) {
    [cursor, typing] = [to, true];
    spoken.textContent = describe(board, scene, cursor);
    hover();
  }

  const choose = (at) => model.send({ point: at, board: board.id });

  wood.onpointermove = (event) => point(event.pointerType === "touch" ? null : pointAt(event));
  wood.onpointerleave = () => typing || point(null);
  wood.onblur = () => point(null);
  wood.onfocus = () => wood.matches(":focus-visible") && pointed === null && moveCursor(cursor);
  wood.onclick = (event) => {
    wood.focus({ preventScroll: true });
    const at = pointAt(event);
    if (at !== null) choose((cursor = at));
  };

  // Only the board's own keys are stopped, so Shift+Enter still runs the cell.
  function press(event) {
    const panel = event.target.matches("button, .go-tree") && event.target.closest(".go-panel");
    if (event.target !== wood && !(panel && panel === el.parentNode?.nextElementSibling)) return;
    if (event.defaultPrevented) return; // the tree has acted on it
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const count = board.xy.length;
    if (model.get("shortcuts").includes(key) && !(event.shiftKey && key in ARROWS)) {
      if (key !== "p" || !event.repeat) model.send({ key }); // a held P would end the game
    } else if (event.target !== wood) return; // from a button beside it, only the shortcuts work
    else if (key in ARROWS) moveCursor(towards(board, cursor, ARROWS[key]));
    else if (key in IN_ORDER) moveCursor((cursor + IN_ORDER[key] + count) % count);
    else if ((key === "Enter" || key === " ") && !event.shiftKey) {
      if (!typing) moveCursor(cursor);
      else if (!event.repeat) choose(cursor);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  update();
  model.on("change:scene", update);
  model.on("change:board", update);
  placed.observe(el);
  model.send({ shown: true });
  document.body.addEventListener("keydown", press);
  return () => {
    placed.disconnect();
    document.body.removeEventListener("keydown", press);
  };
}

export default { render: whenAlive(render) };
