// A board's message line, its live region for screen readers, and its guard on the keyboard.

const CONTROL_KEYS = /^(Enter|Arrow.*|Home|End|Page.*|Delete|Backspace)$/;

// To JupyterLab a bare key is a command: X cuts the cell, Enter leaves a focused button for the
// editor. Inside a board those keys go no further. Shift+Enter, Escape, Tab and Ctrl keys do.
function keepKeysInside(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.length === 1 || (CONTROL_KEYS.test(event.key) && !event.shiftKey)) {
    event.stopPropagation();
  }
}

// A text box reports Enter before it reports its text. Send the text first.
function sendTextFirst({ key, target }) {
  if (key === "Enter" && target.type === "text") target.dispatchEvent(new Event("change", { bubbles: true }));
}

// ipywidgets names neither a slider's handle nor a toggle's state for a screen reader,
// and lets it read out the icons.
function labelControls(board) {
  for (const slider of board.querySelectorAll(".widget-slider")) {
    const [label, readout] = [".widget-label", ".widget-readout"].map((part) => slider.querySelector(part));
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", label.textContent);
    slider.querySelector("[role=slider]")?.setAttribute("aria-valuetext", readout.textContent);
  }
  for (const icon of board.querySelectorAll("button i")) icon.setAttribute("aria-hidden", true);
  for (const toggle of board.querySelectorAll(".widget-toggle-button")) {
    toggle.setAttribute("aria-pressed", toggle.classList.contains("mod-active"));
  }
}

// After Shift+Enter, JupyterLab holds the next cell still, so a new board grows upwards out of
// sight. Keep it in view while it takes shape, until the learner does something.
function comeIntoView(el, removed) {
  const watcher = new ResizeObserver(() => {
    const board = el.closest(".gl-board");
    if (!board?.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active")) return;
    watcher.observe(board);
    // If it is taller than the window, its top matters most: Play is there.
    for (const part of [board, board.firstChild]) part.scrollIntoView({ block: "nearest" });
  });
  watcher.observe(el);
  const stop = () => watcher.disconnect();
  removed.addEventListener("abort", stop);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(type, stop, { capture: true, once: true, signal: removed });
  }
}

function render({ model, el }) {
  el.classList.add("gl-status");
  el.innerHTML = `<div class="gl-message" role="status"></div>
    <div class="gl-spoken" aria-live="polite" aria-atomic="true"></div>
    <pre class="gl-printed" tabindex="0" role="group" aria-label="What your code printed"></pre>`;
  const [message, spoken, printed] = el.children;
  const show = () => {
    message.textContent = model.get("text");
    message.dataset.kind = model.get("kind");
  };
  const print = () => {
    printed.textContent = model.get("printed");
    printed.scrollTop = printed.scrollHeight;
  };
  show();
  print();
  model.on("change:printed", print);
  model.on("change:text", show);
  model.on("change:kind", show);
  model.on("change:spoken", () => (spoken.textContent = model.get("spoken")));

  // The board is not on the page yet, so listen on the body: the last stop before JupyterLab.
  const removed = new AbortController();
  const listen = (type, action, capture = false) => {
    const listener = (event) => {
      const board = el.closest(".gl-board");
      if (board?.contains(event.target)) action(event, board);
    };
    document.body.addEventListener(type, listener, { capture, signal: removed.signal });
  };
  listen("keydown", keepKeysInside);
  listen("keydown", sendTextFirst, true);
  for (const type of ["focusin", "keyup", "click"]) listen(type, (_, board) => labelControls(board));
  comeIntoView(el, removed.signal);
  return () => removed.abort();
}

export default { render: whenAlive(render) };
