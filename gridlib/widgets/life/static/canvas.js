// The Life board's canvas: it turns the pointer, the keys and the clock into messages for the
// kernel, which answers each with a frame. paint.js comes before this file.

const HTML = `
  <div class="gl-life-readout">
    <span>Generation <b class="gl-generation"></b></span>
    <span>Population <b class="gl-population"></b></span>
    <span class="gl-life-place" aria-hidden="true"></span>
    <span class="gl-life-world"></span>
  </div>
  <div class="gl-life-field">
    <canvas tabindex="0" role="application" aria-roledescription="Life board"></canvas>
    <div class="gl-life-note" hidden></div>
  </div>
  <div class="gl-life-states" role="group" aria-label="The state to paint" hidden></div>`;
const STATE = `<svg viewBox="-0.6 -0.6 1.2 1.2" aria-hidden="true"><polygon/></svg><b></b><span></span>`;
const LATE = 4000; // milliseconds without an answer, after which the learner is told

// The cells on a straight line, so that a quick drag leaves no gaps. The first is left out.
function line([x0, y0], [x1, y1]) {
  const n = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
  const along = (a, b, i) => Math.round(a + ((b - a) * (i + 1)) / n);
  return Array.from({ length: n }, (_, i) => [along(x0, x1, i), along(y0, y1, i)]);
}

function render({ model, el }, views, onScreen) {
  el.classList.add("gl-life");
  el.innerHTML = HTML;
  const part = (selector) => el.querySelector(selector);
  const [canvas, note] = [part("canvas"), part(".gl-life-note")];
  let frame = model.get("frame");
  canvas.setAttribute("aria-label", frame.label);
  canvas.style.height = `${frame.height}px`;

  // Talking to the kernel. Until it answers a drag or a stroke, we show the likely answer.
  let unanswered = [];
  let held = null; // movement that waits its turn, so that a slow kernel is not flooded
  let [late, lateTimer] = [false, 0];

  function post(message) {
    try {
      model.send(message);
    } catch {
      // The kernel has gone, and base.css says so on the board.
    }
  }

  function send(message) {
    flush();
    message.id = Math.random();
    unanswered.push(message);
    post(message);
    lateTimer ||= setTimeout(() => ((late = true), repaint()), LATE);
    if (message.type !== "tick") repaint();
  }

  function flush() {
    const message = held;
    held = null;
    if (message) send(message);
  }

  function hold(message, merge) {
    if (held?.type !== message.type) flush();
    held = held ? merge(held) : message;
    if (!unanswered.length) flush();
    repaint();
  }

  model.on("change:frame", () => {
    frame = model.get("frame");
    unanswered = unanswered.slice(unanswered.findIndex(({ id }) => id === frame.answers) + 1);
    if (!unanswered.length) {
      clearTimeout(lateTimer);
      [late, lateTimer] = [false, 0];
      flush();
    }
    repaint();
    schedule();
  });

  // Playing. Only one request is out at a time, so Pause has no queue to wait behind.
  let [timer, lastTick] = [0, 0];

  function schedule() {
    clearTimeout(timer);
    if (!frame.interval || !onScreen.has(canvas)) return;
    timer = setTimeout(tick, lastTick + frame.interval - performance.now());
  }

  function tick() {
    if (unanswered.length) return; // the answer will call schedule
    lastTick = performance.now();
    const [driver] = onScreen; // a board shown twice must not play twice as fast
    if (driver === canvas && !document.hidden) send({ type: "tick" });
    else schedule();
  }

  // Where things are. A square is [column, row] in the frame; a cell is [x, y] as text.
  const waiting = (type) => [...unanswered, held].filter((message) => message?.type === type);
  const half = () => [canvas.clientWidth >> 1, canvas.clientHeight >> 1];
  const middle = () => waiting("pan").reduce(([x, y], { dx, dy }) => [x + dx, y + dy], half());
  const squareAt = (pixel) => pixel.map((p, i) => Math.floor((p - middle()[i] - frame.corner[i]) / frame.size));
  const cellOf = (square) => square.map((s, i) => String(BigInt(frame.origin[i]) + (BigInt(s) << BigInt(frame.level))));
  const squareOf = (cell) => cell.map((c, i) => Number((BigInt(c) - BigInt(frame.origin[i])) >> BigInt(frame.level)));

  // Showing it all.
  let [pointer, drag, keyboard, width] = [null, null, false, 0];
  const repaint = whenReady(canvas, show);

  // The key to the states, which is also where one is chosen to paint with.
  function showStates() {
    const key = part(".gl-life-states");
    key.hidden = !frame.layers.length;
    canvas.classList.toggle("gl-life-light", !key.hidden);
    while (key.children.length > frame.layers.length) key.lastChild.remove();
    frame.layers.forEach(({ name, total, color, color_name, shape, outline }, index) => {
      const button = key.children[index] ?? key.appendChild(document.createElement("button"));
      if (!button.firstChild) button.innerHTML = STATE;
      button.className = `jupyter-button ${index === frame.brush ? "mod-active" : ""}`;
      button.setAttribute("aria-pressed", index === frame.brush);
      button.title = `Paint state ${name}: ${color_name} ${shape} (key ${index + 1})`;
      button.onclick = () => send({ type: "key", key: String(index + 1) });
      button.querySelector("polygon").setAttribute("points", outline.join(" "));
      button.querySelector("polygon").setAttribute("fill", color);
      button.querySelector("b").textContent = isNaN(name) ? name : `State ${name}`;
      button.querySelector("span").textContent = `${total} ${total === "1" ? "cell" : "cells"}`;
    });
  }

  function show() {
    showStates();
    if (width !== canvas.clientWidth) send({ type: "resize", width: (width = canvas.clientWidth) });
    const cursor = keyboard && document.activeElement === canvas ? squareOf(frame.cursor) : null;
    const aim = cursor ?? (pointer && squareAt(pointer));
    const shape = { Draw: [[0, 0]], Erase: [[0, 0]], Stamp: model.get("stamp") }[frame.tool];
    const ghost = aim && shape && !drag && !frame.level && (!cursor || frame.tool === "Stamp");
    const seen = paint(canvas, frame, middle(), {
      strokes: waiting("paint").flatMap(({ cells, live }) => cells.map((c) => [...squareOf(c), live])),
      ghost: ghost ? shape.map(([dx, dy]) => [aim[0] + dx, aim[1] + dy]) : [],
      cursor,
    });
    const write = (selector, text) => part(selector).textContent === text || (part(selector).textContent = text);
    write(".gl-generation", frame.generation);
    write(".gl-population", frame.population);
    write(".gl-life-world", frame.world);
    write(".gl-life-place", aim ? `(${cellOf(aim).join(", ")})` : "");
    const lost = !seen && frame.population !== "0" && !drag;
    note.toggleAttribute("hidden", !late && !lost);
    write(".gl-life-note", late ? "Waiting for Python…" : "The live cells are out of view. Fit finds them.");
    canvas.style.cursor = drag?.pans ? "grabbing" : frame.tool === "Pan" || frame.level ? "grab" : "crosshair";
  }

  // The pointer.
  const pixelOf = (event) => [Math.floor(event.offsetX), Math.floor(event.offsetY)];

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
    [pointer, keyboard] = [pixelOf(event), false];
    const square = squareAt(pointer);
    const cell = cellOf(square);
    if (frame.tool === "Pan" || frame.level || event.shiftKey || event.button === 1) {
      drag = { pans: true };
    } else if (frame.tool === "Stamp") {
      send({ type: "stamp", cell });
    } else {
      const latest = waiting("paint").findLast(({ cells }) => cells.some((c) => `${c}` === `${cell}`));
      const isPainted = isLive({ ...frame, ...frame.layers[frame.brush] }, ...square);
      drag = { live: frame.tool === "Draw" && !(latest?.live ?? isPainted) };
      send({ type: "paint", cells: [cell], live: drag.live, first: true });
    }
  };

  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const before = pointer;
    pointer = pixelOf(event);
    if (drag?.pans) {
      const [dx, dy] = [pointer[0] - before[0], pointer[1] - before[1]];
      hold({ type: "pan", dx, dy }, (old) => ({ ...old, dx: old.dx + dx, dy: old.dy + dy }));
    } else if (drag) {
      const cells = line(squareAt(before), squareAt(pointer)).map(cellOf);
      const more = (old) => ({ ...old, cells: [...old.cells, ...cells] });
      if (cells.length) hold({ type: "paint", cells, live: drag.live }, more);
    }
    repaint();
  };

  canvas.onpointerup = canvas.onpointercancel = () => ((drag = null), flush(), repaint());
  canvas.onpointerleave = () => drag || ((pointer = null), repaint());
  canvas.onmousedown = (event) => (event.preventDefault(), event.shiftKey && event.stopPropagation());

  // The bare wheel scrolls the notebook, as always. A pinch arrives as the wheel with Ctrl.
  let turned = 0;
  const wheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    turned += event.deltaMode ? event.deltaY * 20 : event.deltaY;
    if (Math.abs(turned) < 20) return;
    const [steps, [dx, dy]] = [-Math.sign(turned), pixelOf(event).map((p, i) => p - half()[i])];
    turned = 0;
    hold({ type: "zoom", steps, dx, dy }, (old) => ({ ...old, steps: old.steps + steps }));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });

  // The keyboard. The kernel says which keys it wants; the rest are JupyterLab's.
  canvas.onkeydown = (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : (event.shiftKey ? "Shift+" : "") + event.key;
    if (event.ctrlKey || event.metaKey || event.altKey || !model.get("wanted").includes(key)) return;
    event.preventDefault();
    event.stopPropagation();
    keyboard ||= /^(Arrow|Enter| )/.test(key);
    if (!(event.repeat && unanswered.length)) send({ type: "key", key });
  };
  canvas.onkeyup = (event) => {
    if (event.key !== "Tab") return;
    keyboard = true;
    send({ type: "arrive" });
  };
  canvas.onblur = repaint;

  model.on("change:stamp", repaint);
  const stopWatching = watchLook(canvas, repaint);
  const visibility = new IntersectionObserver((changes) => {
    if (changes.at(-1).isIntersecting) onScreen.add(canvas);
    else onScreen.delete(canvas);
    schedule();
  });
  visibility.observe(canvas);
  views.add(canvas);
  return () => {
    stopWatching();
    visibility.disconnect();
    onScreen.delete(canvas);
    clearTimeout(timer);
    clearTimeout(lateTimer);
    views.delete(canvas);
    if (!views.size) post({ type: "leave", id: 0 }); // or a jump would go on with no Stop
  };
}

export default () => {
  // This board's canvases, and those now on screen: it plays only while it can be seen.
  const [views, onScreen] = [new Set(), new Set()];
  return { render: whenAlive((context) => render(context, views, onScreen)) };
};
