// Plots as SVG that carries its own styling, so that a saved one looks the same in a paper.

// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES = ["none", "6 3", "2 3", "8 3 2 3"];

/** Adds an SVG element. Text is never parsed as markup. */
function draw(parent, name, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (text !== undefined) element.textContent = text;
  parent?.append(element);
  return element;
}

function sheet(width, height, title) {
  const svg = draw(null, "svg", {
    width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title,
    "font-family": "Helvetica, Arial, sans-serif", "font-size": 12,
  });
  draw(svg, "rect", { width, height, fill: "white" });
  draw(svg, "text", { x: 8, y: 17, "font-size": 14, "font-weight": "bold" }, title);
  return svg;
}

function short(number, digits = 4) {
  const size = Math.abs(number);
  if (size !== 0 && (size < 1e-3 || size >= 1e7)) return Number(number.toPrecision(digits)).toExponential();
  return String(size >= 10 ** digits ? Math.round(number) : Number(number.toPrecision(digits)));
}

/** Maps values onto [from, to], between round ticks. On a logarithmic axis 0 sits at the start. */
function axis({ log, whole }, values, from, to) {
  const place = log ? Math.log10 : (value) => value;
  const placed = values.filter((value) => !log || value > 0).map(place);
  const hasZero = placed.length < values.length;
  const least = placed.length ? placed.reduce((a, b) => Math.min(a, b)) : 0;
  const most = placed.length ? placed.reduce((a, b) => Math.max(a, b)) : 0;
  const rough = Math.max((most - least) / 8, log || whole ? 1 : Math.abs(most) / 1000 || 1);
  const step = [1, 2, 5, 10].map((k) => k * 10 ** Math.floor(Math.log10(rough))).find((k) => k >= rough);
  const first = Math.floor(least / step) - (hasZero ? 1 : 0);
  const last = Math.max(Math.ceil(most / step), first + 1);
  const at = (k) => from + ((k - first) / (last - first)) * (to - from);
  const ticks = [];
  for (let k = first; k <= last; k++) {
    ticks.push({ at: at(k), label: hasZero && k === first ? "0" : short(log ? 10 ** (k * step) : k * step) });
  }
  return { ticks, position: (value) => (log && value <= 0 ? from : at(place(value) / step)) };
}

/** Each series is {name, points: [{x, y, tip}]}. `front` is a staircase to draw beneath them. */
function linePlot({ title, x, y, series, front = [], joined = true, marked = true }) {
  const box = { left: 68, right: 490, top: 32, bottom: 320 };
  const legend = [...series.map((each) => each.name), ...(front.length ? ["Pareto front"] : [])];
  const width = box.right + 60 + 7 * Math.max(...legend.map((name) => name.length));
  const svg = sheet(width, Math.max(366, box.top + 18 * legend.length), title);
  const points = series.flatMap((each) => each.points);
  const across = axis(x, points.map((point) => point.x), box.left, box.right);
  const up = axis(y, points.map((point) => point.y), box.bottom, box.top);
  const spot = (point) => `${across.position(point.x).toFixed(1)},${up.position(point.y).toFixed(1)}`;

  for (const { at, label } of across.ticks) {
    draw(svg, "path", { d: `M${at},${box.top}V${box.bottom}`, stroke: "#e2e6ec" });
    draw(svg, "text", { x: at, y: box.bottom + 17, "text-anchor": "middle" }, label);
  }
  for (const { at, label } of up.ticks) {
    draw(svg, "path", { d: `M${box.left},${at}H${box.right}`, stroke: "#e2e6ec" });
    draw(svg, "text", { x: box.left - 7, y: at + 4, "text-anchor": "end" }, label);
  }
  draw(svg, "text", { x: (box.left + box.right) / 2, y: box.bottom + 38, "text-anchor": "middle" }, x.label);
  draw(svg, "text", { transform: `translate(14,${(box.top + box.bottom) / 2})rotate(-90)`, "text-anchor": "middle" }, y.label);

  const addToLegend = (place, style) => {
    const level = box.top + 6 + 18 * place;
    draw(svg, "path", { d: `M${box.right + 16},${level}h22`, ...style });
    draw(svg, "text", { x: box.right + 44, y: level + 4 }, legend[place]);
  };
  if (front.length) {
    const style = { stroke: "#c3cad4", "stroke-width": 5, fill: "none" };
    const stairs = front.flatMap((point, k) => (k ? [{ x: point.x, y: front[k - 1].y }, point] : [point]));
    draw(svg, "polyline", { class: "front", points: stairs.map(spot).join(" "), ...style });
    addToLegend(series.length, style);
  }
  series.forEach((each, k) => {
    const colour = COLOURS[k % COLOURS.length];
    const dash = DASHES[Math.floor(k / COLOURS.length) % DASHES.length];
    const style = { stroke: colour, "stroke-width": joined ? 1.6 : 0.7, "stroke-dasharray": dash, fill: "none" };
    draw(svg, "polyline", { points: each.points.map(spot).join(" "), ...style });
    addToLegend(k, { ...style, "stroke-width": 2.5 });
    for (const point of marked ? each.points : []) {
      const mark = draw(svg, "circle", { transform: `translate(${spot(point)})`, r: 3.5, fill: colour });
      draw(mark, "title", {}, point.tip);
    }
  });
  return svg;
}

/** Blue where the product is too small, red where it is too large; `share` is -1 to 1. */
function heatColour(share) {
  const strongest = share < 0 ? [33, 102, 172] : [178, 24, 43];
  return `rgb(${strongest.map((channel) => Math.round(255 + (channel - 255) * Math.abs(share)))})`;
}

/** `cells` are thousandths of `scale`, with a row for each i. */
function heatPlot(title, { side, scale, cells }) {
  const [left, top, size] = [40, 30, 256];
  const svg = sheet(380, 326, title);
  const cell = size / side;
  const map = draw(svg, "g", { class: "heat", "shape-rendering": "crispEdges" });
  cells.forEach((value, k) => {
    const [x, y] = [left + (k % side) * cell, top + size - (Math.floor(k / side) + 1) * cell];
    if (value !== 0) draw(map, "rect", { x, y, width: cell, height: cell, fill: heatColour(value / 1000) });
  });
  draw(svg, "rect", { x: left, y: top, width: size, height: size, fill: "none", stroke: "#4a5565" });
  for (let k = 0; k < 32; k++) {
    draw(map, "rect", { x: left + size + 10, y: top + k * 8, width: 10, height: 8, fill: heatColour(1 - k / 15.5) });
  }
  for (const share of [0, 0.5, 1]) {
    const level = top + size * (1 - share) + 4;
    draw(svg, "text", { x: left + size * share, y: top + size + 15, "text-anchor": "middle" }, share);
    draw(svg, "text", { x: left - 5, y: level, "text-anchor": "end" }, share);
    draw(svg, "text", { x: left + size + 25, y: level }, short((2 * share - 1) * scale, 2));
  }
  draw(svg, "text", { x: left + size / 2, y: top + size + 33, "text-anchor": "middle" }, "j / W");
  draw(svg, "text", { transform: `translate(12,${top + size / 2})rotate(-90)`, "text-anchor": "middle" }, "i / W");
  return svg;
}
