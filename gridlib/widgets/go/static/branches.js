// The slider of moves, the tree around the current move, and the comment on that move.
// The slider is the browser's own: to move ipywidgets' one took a third of a click's time.

const GAP = 20; // pixels from one node to the next
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "PageUp", "PageDown"];

function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const key in attributes) element.setAttribute(key, attributes[key]);
  return element;
}

function paintTree(svg, { size, here, edges, nodes }) {
  const at = (n) => (n + 0.5) * GAP;
  // A branch drops from its parent, and turns the corner into its own row.
  const path = ([x0, y0, x1, y1]) => `M${at(x0)} ${at(y0)}V${at(Math.max(y0, y1 - 0.5))}L${at(x0 + 0.5)} ${at(y1)}H${at(x1)}`;
  Object.assign(svg.style, { width: `${size[0] * GAP}px`, height: `${size[1] * GAP}px` });
  svg.replaceChildren(
    shape("rect", { class: "go-here", x: here[0] * GAP + 1, y: here[1] * GAP + 1, width: GAP - 2, height: GAP - 2, rx: 4 }),
    shape("path", { class: "go-stem", d: edges.map(path).join("") }),
    ...nodes.map(([key, x, y, kind, name, hasComment]) => {
      const node = shape("g", { class: `go-twig go-${kind}`, transform: `translate(${at(x)} ${at(y)})`, "data-key": key, "data-name": name });
      node.append(shape("title", {}), shape("circle", { class: "go-target", r: GAP / 2 }));
      node.firstChild.textContent = name + (hasComment ? ", with a comment" : "");
      node.append(kind === "other" ? shape("path", { d: "M0-6L6 0 0 6-6 0Z" }) : shape("circle", { r: 6 }));
      if (hasComment) node.append(shape("circle", { class: "go-remark", r: 2 }));
      return node;
    }),
  );
}

// Keep the cursor in the middle from left to right, and scroll up or down no more than is needed.
function scrollTo(frame, [column, row]) {
  frame.scrollLeft = (column + 0.5) * GAP - frame.clientWidth / 2;
  frame.scrollTop = Math.min(row * GAP, Math.max(frame.scrollTop, (row + 1) * GAP - frame.clientHeight));
}

function render({ model, el }) {
  el.classList.add("go-branches");
  el.innerHTML = `<div class="go-slider">Move <input type="range" aria-label="Move"><span></span></div>
    <div class="go-tree" tabindex="0" role="application"><svg aria-hidden="true"></svg></div>
    <textarea class="go-comment" aria-label="Comment on this move" placeholder="Comment on this move" rows="3"></textarea>`;
  const [line, frame, box] = el.children;
  const [slider, readout] = line.children;
  let commented = null; // the node whose comment is in the box
  let cursor = null; // the place in the tree that was last scrolled to

  function update() {
    const { move, last, tree, comment } = model.get("shown");
    [slider.max, readout.textContent] = [last, move];
    if (!slider.matches(":active")) slider.value = move; // or a late answer would fight the drag
    [frame.hidden, box.hidden] = [!tree, !comment];
    if (tree) {
      paintTree(frame.firstChild, tree);
      if (String(tree.here) !== String(cursor)) scrollTo(frame, (cursor = tree.here));
      frame.setAttribute("aria-label", `Tree of variations. ${tree.about}. Left and right step, up and down change the line.`);
    }
    // Words that are being typed stay with their own move, even if the bot answers meanwhile.
    if (comment && document.activeElement !== box) [commented, box.value] = [comment.node, comment.text];
  }

  slider.oninput = () => model.send({ seek: slider.valueAsNumber });
  frame.onclick = ({ target }) => {
    const key = target.closest("[data-key]")?.dataset.key;
    if (key) model.send({ go: key });
  };
  // Only the nodes near the view are sent, since a tree may have thousands.
  frame.onscroll = () => {
    const [left, top, right, bottom] = model.get("shown").tree?.drawn ?? [];
    const [x, y, width, height] = ["scrollLeft", "scrollTop", "clientWidth", "clientHeight"].map((name) => frame[name] / GAP);
    if (x < left || y < top || x + width > right || y + height > bottom) model.send({ look: [x + width / 2, y + height / 2] });
  };
  frame.onkeydown = (event) => {
    if (!KEYS.includes(event.key)) return;
    event.preventDefault();
    model.send({ key: event.key });
  };
  box.oninput = () => model.send({ comment: box.value, node: commented });
  box.onblur = () => model.get("shown").comment?.node === commented || update();
  model.on("change:shown", update);
  update();
  const placed = new ResizeObserver(() => cursor && scrollTo(frame, cursor));
  placed.observe(frame);
  return () => placed.disconnect();
}

export default { render: whenAlive(render) };
