// Paints a Go board as SVG. One unit is one stone across; a point is an index into `board.xy`.
// The kernel decides what is shown (see Scene in scene.py), and all its text stays text.

const STONES = { 1: "black", 2: "white" };
const LAYERS = ["under", "neighbors", "stones", "links", "over", "texts", "rings", "tags", "hover"];

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  parent.append(element);
  return element;
}

const disc = (parent, [cx, cy], r, name, more) =>
  add(parent, "circle", { cx, cy, r, class: name, ...more });

const square = (parent, [x, y], half, name) =>
  add(parent, "rect", { x: x - half, y: y - half, width: 2 * half, height: 2 * half, class: name });

const cross = (parent, [x, y], arm, name) =>
  add(parent, "path", {
    d: `M${x - arm},${y - arm} l${2 * arm},${2 * arm} m0,${-2 * arm} l${-2 * arm},${2 * arm}`,
    class: name,
  });

// Text is laid out large and scaled down, since browsers may enforce a smallest font size.
// Every transform slows every repaint, so text in bulk is inscribed on one layer that is SHRUNK.
const SHRUNK = { transform: "scale(0.01)" };

function inscribe(layer, [x, y], text, size, name, more) {
  const place = { x: 100 * x, y: 100 * (y + 0.35 * size), "font-size": 100 * size };
  return add(layer, "text", { ...place, class: name, ...more }, text);
}

function write(parent, [x, y], text, size, name, more) {
  const transform = `translate(${x} ${y}) scale(${size / 40})`;
  return inscribe(parent, [0, 0], text, 0.4, name, { transform, ...more });
}

// Outlines about (0, 0). They are bold and blue, which the marks that the board makes itself are not.
const SYMBOLS = {
  triangle: "M0,-0.32 L0.28,0.17 H-0.28 Z",
  square: "M-0.23,-0.23 H0.23 V0.23 H-0.23 Z",
  circle: "M-0.25,0 a0.25,0.25 0 0 0 0.5,0 a0.25,0.25 0 0 0 -0.5,0",
  cross: "M-0.22,-0.22 L0.22,0.22 M-0.22,0.22 L0.22,-0.22",
};

const symbol = (parent, xy, name, look) =>
  add(parent, "path", {
    d: SYMBOLS[name],
    transform: `translate(${xy})`,
    class: `go-symbol ${look}`,
    "data-symbol": name,
  });

const fit = (text, size) => Math.min(size, (2 * size) / text.length);
const outline = (strokes) => strokes.map((stroke) => "M" + stroke.join(" L")).join(" ");

// The point with the lowest cost, or null if none costs less than `limit`.
function cheapest(board, cost, limit = Infinity) {
  let best = null;
  board.xy.forEach(([x, y], point) => {
    const price = cost(x, y);
    if (price < limit) [best, limit] = [point, price];
  });
  return best;
}

// The point that a click at (x, y) means, or null. A graph's stones are small and far apart.
const pointNear = (board, x, y) =>
  cheapest(board, (px, py) => Math.hypot(px - x, py - y), board.dotted ? 0.8 : 0.62);

// How many pixels wide the wood should be: 440 or 510 each way, or what a graph's names need.
function woodWidth(board) {
  const [left, top, right, bottom] = board.bounds;
  const [width, height] = [right - left, bottom - top];
  const side = board.xy.length > 100 ? 510 : 440;
  const fitting = Math.min(54, side / width, (board.dotted ? Math.min(side, 480) : side) / height);
  return Math.round(width * Math.max(fitting, board.pixels));
}

// `pixel` is one pixel, in stones. On a small or shrunken board the text stays large enough to read.
function paintCoordinates(layers, board, pixel) {
  const onRectangle = Math.min(0.66, Math.max(0.32, 11 * pixel));
  const size = board.dotted ? Math.min(board.textSize, 13 * pixel) : onRectangle;
  const look = board.dotted ? "go-coordinate go-name" : "go-coordinate";
  layers.coordinates.replaceChildren();
  for (const [x, y, text] of board.coordinates) inscribe(layers.coordinates, [x, y], text, size, look);
}

// The wood and all that never changes. Returns the layers that the other functions paint on.
function paintBoard(svg, board) {
  const [left, top, right, bottom] = board.bounds;
  svg.replaceChildren();
  svg.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  const id = `go-${Math.random().toString(36).slice(2)}`; // ids are shared by the whole page
  const shades = { black: ["#666c75", "#23262b", "#08090a"], white: ["#fff", "#f7f6f2", "#c9c6bc"] };
  for (const [color, stops] of Object.entries(shades)) {
    const light = add(svg, "radialGradient", { id: `${id}-${color}`, cx: 0.34, cy: 0.3, r: 0.75 });
    stops.forEach((shade, i) => add(light, "stop", { offset: [0, 0.45, 1][i], "stop-color": shade }));
  }
  const lines = outline(board.edges.flat());
  const width = Math.max(1, Math.floor(devicePixelRatio)) / devicePixelRatio; // or lines look uneven
  const name = board.dotted ? "go-lines" : "go-lines go-crisp";
  add(svg, "path", { d: lines, class: name, "stroke-width": width });
  for (const xy of board.stars) disc(svg, xy, 0.1, "go-star");
  const nodes = add(svg, "g", { class: board.dotted ? "go-nodes go-dots" : "go-nodes" });
  for (const xy of board.xy) disc(nodes, xy, board.dot, "go-node");
  const pixel = (right - left) / woodWidth(board);
  const layers = { id, pixel, placed: new Map(), kept: new Map(), colors: "", dead: new Set() };
  layers.coordinates = add(svg, "g", SHRUNK);
  paintCoordinates(layers, board, pixel);
  for (const name of LAYERS) layers[name] = add(svg, "g", name === "texts" ? SHRUNK : {});
  for (const [x, y, text] of board.tags) {
    disc(layers.tags, [x, y], 0.24, "go-tag");
    write(layers.tags, [x, y], text, text.length > 1 ? 0.28 : 0.35, "go-coordinate");
  }
  return layers;
}

// Stones stay in place between scenes, so that a captured one can fade away.
function paintStones(layers, board, scene) {
  const dead = new Set(scene.dead);
  const radius = scene.graph ? 0.315 : 0.475;
  if (radius !== layers.radius) {
    for (const stone of layers.placed.values()) stone.lastChild.setAttribute("r", radius);
  }
  board.xy.forEach(([x, y], point) => {
    const same = scene.stones[point] === layers.colors[point];
    if (same && dead.has(point) === layers.dead.has(point)) return;
    const color = STONES[scene.stones[point]];
    const old = layers.placed.get(point);
    if (old && !same) {
      old.setAttribute("class", "go-gone");
      setTimeout(() => old.remove(), 250);
      layers.placed.delete(point);
    }
    if (color && !same) {
      const about = { "data-point": board.names[point], "data-color": color };
      const stone = add(layers.stones, "g", about);
      disc(stone, [x + 0.03, y + 0.05], 0.48, "go-shadow");
      disc(stone, [x, y], radius, `go-face go-${color}`, { fill: `url(#${layers.id}-${color})` });
      layers.placed.set(point, stone);
    }
    layers.placed.get(point)?.setAttribute("class", `go-stone${dead.has(point) ? " go-dead" : ""}`);
  });
  Object.assign(layers, { colors: scene.stones, dead, radius });
}

// Each group gets a colour and a letter: as a halo under the graph's stones, or else as badges.
// Halos stay in place, so that when two components merge, one colour flows into the other.
function paintGroups(layers, board, scene, keep) {
  const owners = new Map(scene.groups.flatMap((group) => group.points.map((p) => [p, group])));
  const tint = (element, { color }) => {
    if (element.dataset.tint !== color) element.style.color = element.dataset.tint = color;
  };
  const [lines, discs, line, radius] = scene.graph
    ? ["under", "under", "go-band", 0.41]
    : ["links", "over", "go-link", 0.29];
  for (const group of scene.groups) {
    for (const edge of group.edges) {
      const make = () => add(layers[lines], "path", { d: outline(board.edges[edge]), class: line });
      tint(keep(`${line} ${edge}`, make), group);
    }
  }
  const name = scene.graph ? "go-halo" : "go-badge";
  for (const [point, group] of owners) {
    const xy = board.xy[point];
    tint(keep(`${name} ${point}`, () => disc(layers[discs], xy, radius, name)), group);
    const ink = scene.graph ? (scene.stones[point] === "1" ? "#fff" : "#22272e") : group.ink;
    const make = () =>
      inscribe(layers.texts, xy, group.letter, fit(group.letter, 0.38), "go-letter", { fill: ink });
    keep(`letter ${point} ${ink} ${group.letter}`, make);
  }
  return owners;
}

// Only what differs from the last scene is touched, so the browser has little to paint again.
function paintScene(layers, board, scene) {
  const unused = layers.kept;
  layers.kept = new Map();
  // The element that had this key in the last scene, or else a new one.
  const keep = (key, make) => {
    layers.kept.set(key, layers.kept.get(key) ?? unused.get(key) ?? make());
    unused.delete(key);
    return layers.kept.get(key);
  };
  const put = (layer, shape, point, ...look) =>
    keep(`${point} ${look.join(" ")}`, () => shape(layers[layer], board.xy[point], ...look));
  const on = (point) => `go-on-${STONES[scene.stones[point]] ?? "wood"}`;
  paintStones(layers, board, scene);
  const grouped = paintGroups(layers, board, scene, keep);

  for (const [point, share] of scene.squares) {
    put("over", square, point, 0.27 * Math.abs(share), `go-square go-${STONES[share > 0 ? 1 : 2]}`);
  }
  for (const point of scene.dead) put("over", cross, point, 0.2, "go-cross");
  for (const [point, text] of scene.labels) {
    if (!STONES[scene.stones[point]]) put("over", square, point, 0.4, "go-plaque");
    put("texts", inscribe, point, text, fit(text, 0.48), `go-label ${on(point)}`);
  }
  for (const [point, text] of scene.branches) {
    put("over", disc, point, 0.36, "go-branch-disc");
    put("texts", inscribe, point, text, fit(text, 0.44), "go-branch");
  }
  for (const [point, name] of scene.symbols) put("rings", symbol, point, name, on(point));

  const written = new Map([...scene.labels, ...scene.symbols, ...scene.branches]);
  const busy = (point) => written.has(point) || grouped.has(point);
  for (const point of scene.marks) {
    const radius = STONES[scene.stones[point]] ? 0.43 : busy(point) ? 0.53 : 0.26;
    put("rings", disc, point, radius, "go-mark-border");
    put("rings", disc, point, radius, "go-mark");
  }
  for (const point of scene.last) {
    const radius = !busy(point) ? (scene.graph ? 0.15 : 0.24) : scene.graph ? 0.26 : 0.39;
    put("rings", disc, point, radius, `go-last ${on(point)}`);
  }
  for (const point of scene.ko) put("rings", square, point, busy(point) ? 0.42 : 0.2, "go-ko");
  for (const point of scene.refused) put("rings", cross, point, 0.26, "go-cross go-refused");
  for (const element of unused.values()) element.remove();
}

// On a tangled graph, the point's own edges and its whole name say where the pointer is.
function paintNeighbors({ neighbors, hover, pixel }, board, point) {
  const own = board.edges.filter((_, edge) => board.ends[edge].includes(point));
  add(neighbors, "path", { d: outline(own.flat()), class: "go-neighbors" });
  if (1 / pixel > 25) return; // stones this large leave room for every name
  const [[x, y], [left, top, right]] = [board.xy[point], board.bounds];
  const beside = [x, y < top + 1.5 ? y + 0.9 : y - 0.9];
  const name = write(hover, beside, board.names[point], 13 * pixel, "go-tip");
  const third = (right - left) / 3; // near a side, the name runs inward
  name.style.textAnchor = x < left + third ? "start" : x > right - third ? "end" : "middle";
}

// What follows the pointer or the keyboard's cursor.
function paintHover(layers, board, scene, point, isCursor) {
  const { hover } = layers;
  hover.replaceChildren();
  layers.neighbors.replaceChildren();
  if (point === null) return;
  const xy = board.xy[point];
  if (STONES[scene.ghost] && !STONES[scene.stones[point]] && !scene.refused.includes(point)) {
    disc(hover, xy, scene.graph ? 0.32 : 0.47, `go-ghost go-${STONES[scene.ghost]}`);
  }
  const [, liberties] = scene.liberties.find(([stones]) => stones.includes(point)) ?? [[], []];
  for (const liberty of liberties) disc(hover, board.xy[liberty], 0.17, "go-liberty");
  if (board.dotted) paintNeighbors(layers, board, point);
  if (isCursor) {
    square(hover, xy, 0.5, "go-cursor-border");
    square(hover, xy, 0.5, "go-cursor");
  }
}
