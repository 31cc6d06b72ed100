// Painting a frame of Life. The kernel has decided what is in view; this only puts it on a canvas.

function isLive(frame, column, row) {
  const bit = row * frame.columns + column;
  if (column < 0 || column >= frame.columns || row < 0 || bit >= frame.bitmap.byteLength * 8) return false;
  return Boolean(frame.bitmap.getUint8(bit >> 3) & (128 >> (bit & 7)));
}

// The live squares, each as row * columns + column.
function liveSquares({ bitmap }) {
  const squares = [];
  for (let i = 0; i < bitmap.byteLength; i++) {
    for (let byte = bitmap.getUint8(i), bit = i * 8; byte; byte = (byte << 1) & 255, bit++) {
      if (byte & 128) squares.push(bit);
    }
  }
  return squares;
}

// Thousands of tiny squares are far quicker as one enlarged image than as a rectangle each.
function paintAsImage(pen, squares, { columns, size }, left, top) {
  const image = new ImageData(columns, Math.floor(squares.at(-1) / columns) + 1);
  for (const square of squares) image.data[4 * square + 3] = 255;
  const sheet = new OffscreenCanvas(image.width, image.height).getContext("2d");
  sheet.putImageData(image, 0, 0);
  [sheet.globalCompositeOperation, sheet.fillStyle] = ["source-in", pen.fillStyle];
  sheet.fillRect(0, 0, image.width, image.height);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(sheet.canvas, left, top, image.width * size, image.height * size);
}

// Match a canvas to its size on the screen. Returns a pen that works in CSS pixels, and colours.
function prepare(canvas) {
  const [width, height, density] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  const [across, down] = [Math.round(width * density), Math.round(height * density)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const pen = canvas.getContext("2d");
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, width, height);
  // life.css keeps the theme's colours in ordinary properties, which the browser works out for us.
  const style = getComputedStyle(canvas);
  const colors = {
    ink: style.color,
    paper: style.backgroundColor,
    grid: style.textDecorationColor,
    muted: style.columnRuleColor,
    accent: style.caretColor,
  };
  return { pen, width, height, colors, font: style.fontFamily };
}

// `middle` is the pixel that the frame is centred on. Strokes, ghost and cursor are [column, row].
// Returns whether any live square is in sight.
function paint(canvas, frame, middle, { strokes, ghost, cursor }) {
  const { pen, width, height, colors, font } = prepare(canvas);
  const { size } = frame;
  const [left, top] = [middle[0] + frame.corner[0], middle[1] + frame.corner[1]];

  const inSight = (column, row) => {
    const [x, y] = [left + column * size, top + row * size];
    return x + size > 0 && y + size > 0 && x < width && y < height;
  };
  const square = (column, row, outline) => {
    const [x, y] = [left + column * size, top + row * size];
    if (!inSight(column, row)) return;
    if (outline && size >= 5) {
      pen.beginPath();
      for (const [dx, dy] of outline) pen.lineTo(x + 0.5 + (dx + 0.5) * size, y + 0.5 + (dy + 0.5) * size);
      pen.fill();
    } else if (size >= 13) {
      pen.beginPath();
      pen.roundRect(x + 2, y + 2, size - 3, size - 3, size / 7);
      pen.fill();
    } else if (size >= 4) pen.fillRect(x + 1, y + 1, size - 1, size - 1);
    else pen.fillRect(x, y, Math.max(size, 2), Math.max(size, 2)); // a lone pixel is hard to see
  };

  if (size >= 6) {
    pen.fillStyle = colors.grid;
    pen.globalAlpha = size >= 13 ? 1 : 0.6;
    for (let x = left % size; x < width; x += size) pen.fillRect(x, 0, 1, height);
    for (let y = top % size; y < height; y += size) pen.fillRect(0, y, width, 1);
    pen.globalAlpha = 1;
  }

  const squares = liveSquares(frame);
  const place = (index) => [index % frame.columns, Math.floor(index / frame.columns)];
  const layers = frame.layers?.length ? frame.layers : [{ color: colors.ink }]; // one for each state
  for (const layer of layers) {
    const own = layer.bitmap ? liveSquares(layer) : squares;
    pen.fillStyle = layer.color;
    if (size < 4 && own.length > 1500) paintAsImage(pen, own, frame, left, top);
    else for (const index of own) square(...place(index), layer.outline);
  }
  const brush = layers[frame.brush ?? 0];
  for (const [column, row, live] of strokes) {
    pen.fillStyle = colors.paper;
    pen.fillRect(left + column * size + 1, top + row * size + 1, size - 1, size - 1);
    pen.fillStyle = brush.color;
    if (live) square(column, row, brush.outline);
  }

  pen.font = `600 ${Math.round(size * 0.58)}px ${font}`;
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  [pen.strokeStyle, pen.lineWidth, pen.lineJoin] = [colors.ink, 2.5, "round"];
  for (const [column, row, count] of frame.counts) {
    const [x, y, live] = [left + (column + 0.5) * size + 0.5, top + (row + 0.5) * size + 1.5, isLive(frame, column, row)];
    pen.fillStyle = live ? colors.paper : colors.muted;
    if (live && brush.outline) pen.strokeText(count, x, y); // a shape does not fill its cell
    pen.fillText(count, x, y);
  }

  [pen.fillStyle, pen.globalAlpha] = [colors.accent, 0.45];
  for (const [column, row] of ghost) square(column, row, brush.outline);
  pen.globalAlpha = 1;

  [pen.strokeStyle, pen.lineWidth] = [colors.accent, 2];
  if (frame.walls) {
    const [x, y, right, bottom] = frame.walls.map((pixel, i) => pixel + middle[i % 2]);
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.rect(x, y, right - x + 1, bottom - y + 1);
    pen.fillStyle = colors.grid;
    pen.fill("evenodd");
    pen.setLineDash(frame.wrap ? [6, 4] : []);
    pen.strokeRect(x - 1, y - 1, right - x + 3, bottom - y + 3);
    pen.setLineDash([]);
  }
  if (cursor) {
    pen.lineWidth = 3;
    pen.strokeRect(left + cursor[0] * size - 0.5, top + cursor[1] * size - 0.5, size + 2, size + 2);
  }
  return squares.some((index) => inSight(...place(index)));
}

// A function that calls `draw` before the next screen refresh, once, however often it is asked.
function whenReady(canvas, draw) {
  let request = 0;
  return () => {
    request ||= requestAnimationFrame(() => {
      request = 0;
      if (canvas.clientWidth) draw();
    });
  };
}

// Call `repaint` when the canvas appears or is resized, or the theme changes. Returns how to stop.
function watchLook(canvas, repaint) {
  const [size, sight, theme] = [ResizeObserver, IntersectionObserver, MutationObserver].map((Kind) => new Kind(repaint));
  sight.observe(canvas);
  size.observe(canvas);
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  canvas.addEventListener("transitionend", repaint); // the colours arrive after the theme's name
  return () => [size, sight, theme].forEach((observer) => observer.disconnect());
}
