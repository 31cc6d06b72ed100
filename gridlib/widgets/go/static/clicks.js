// Reports the pixel of a click, in lesson 07's measures, and leaves the rest to the kernel.

const STRIDES = { ArrowLeft: [-9, 0], ArrowRight: [9, 0], ArrowUp: [0, -9], ArrowDown: [0, 9] };

function render({ model, el }) {
  const [margin, spacing] = model.get("measures");
  const side = 2 * margin + 8 * spacing;
  const about = "A board to click. Arrow keys move the cross, and Enter clicks.";
  const wood = document.createElement("div");
  Object.assign(wood, { className: "go-wood", tabIndex: 0, role: "application", ariaLabel: about });
  wood.innerHTML = `<svg aria-hidden="true"></svg>`;
  wood.style.width = `${side}px`;
  el.append(wood);
  const inStones = (pixels) => (pixels - margin) / spacing;
  const numbers = [...Array(9).keys()].flatMap((n) => [[n, -0.58, n], [-0.6, n, n]]);
  const bounds = [0, 0, side, side].map(inStones);
  const board = { ...model.get("board"), bounds, coordinates: numbers };
  const layers = paintBoard(wood.firstChild, board);
  let pixel = [side / 2, side / 2];

  function aim(to) {
    pixel = to.map((n) => Math.max(0, Math.min(side - 1, Math.round(n))));
    layers.hover.replaceChildren();
    cross(layers.hover, pixel.map(inStones), 0.13, "go-cross");
    return pixel;
  }

  wood.onclick = ({ clientX, clientY }) => {
    const { left, top, width } = wood.getBoundingClientRect();
    model.send(aim([clientX - left, clientY - top].map((n) => (n * side) / width)));
  };
  wood.onkeydown = (event) => {
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STRIDES) aim(pixel.map((n, axis) => n + STRIDES[event.key][axis]));
    else if (event.key === "Enter") model.send(aim(pixel));
    else return;
    event.preventDefault();
  };
  const paint = () => paintScene(layers, board, model.get("scene"));
  paint();
  model.on("change:scene", paint);
}

export default { render: whenAlive(render) };
