// Lays out the sweep's data. File names reach the page only as text nodes.

const sweep = JSON.parse(document.getElementById("data").textContent);
const measured = sweep.rows.filter((row) => row.mred !== null);
const varies = (key) => new Set(sweep.rows.map((row) => row[key])).size > 1;

function add(parent, name, text, properties = {}) {
  const element = Object.assign(document.createElement(name), properties);
  if (text !== undefined) element.textContent = text;
  parent.append(element);
  return element;
}

/** A unit with neither a core nor an algorithm goes by its own name. */
const isBare = (row) => row.core === "none" && !row.algo;

const areSums = "terms" in sweep.rows[0];
const sumKeys = areSums ? ["terms", "align", "align_floor", "keep"] : [];
/** What a line in a plot follows: M, unless only a sum's settings vary. */
const lineKey = ["mant", "align", "terms", "keep"].find((key) => varies(key) && sweep.rows.some((row) => row[key])) ?? "mant";
const lineKeyName = lineKey === "mant" ? "M" : lineKey;

/** All that sets a row apart from others but its lineKey. */
function familyOf(row) {
  const others = ["format", "algo", "round", "denorm"].filter(varies).map((key) => row[key]);
  if (sweep.rows.some((each) => each.out_format !== each.format)) others.push(`to ${row.out_format}`);
  for (const key of sumKeys.filter((each) => each !== lineKey && varies(each))) others.push(`${key} ${row[key] ?? "none"}`);
  if (varies("overflow")) others.push(`overflow ${row.overflow}`);
  if (varies("tininess")) others.push(`tiny ${row.tininess}`);
  if (varies("random_bits") && row.random_bits) others.push(`${row.random_bits} random bits`);
  if (varies("stages")) others.push(`${row.stages} stages`);
  if (varies("lanes")) others.push(`${row.lanes} lanes`);
  return [isBare(row) ? row.unit : row.core, ...others].join(" ");
}

const nameOf = (row) => (isBare(row) ? familyOf(row) : `${familyOf(row)}, ${lineKeyName} = ${row[lineKey] ?? "none"}`);

function groupBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) groups.set(keyOf(row), [...(groups.get(keyOf(row)) ?? []), row]);
  return [...groups];
}

/** Adds a figure with a link that saves it, and returns a function that sets its plot. */
function addFigure(parent, fileName, addControls = () => {}) {
  const figure = add(parent, "figure");
  const holder = add(figure, "div");
  const caption = add(figure, "figcaption");
  addControls(caption);
  const link = add(caption, "a", "Save as SVG", { href: "#", download: `${fileName}.svg` });
  link.addEventListener("click", () => {
    const markup = new XMLSerializer().serializeToString(holder.firstChild);
    link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup)}`;
  });
  return (svg) => holder.replaceChildren(svg);
}

function paretoFront(points) {
  const front = [];
  for (const point of [...points].sort((a, b) => a.x - b.x || a.y - b.y)) {
    if (!front.length || point.y < front.at(-1).y) front.push(point);
  }
  return front;
}

function showTradeOff(metric) {
  const parent = document.getElementById("trade-off");
  parent.replaceChildren();
  const y = { label: metric, log: true };
  const seriesBy = (key) =>
    groupBy(measured.filter((row) => row[key] !== null), familyOf).map(([name, rows]) => ({
      name,
      points: rows.sort((a, b) => a[lineKey] - b[lineKey])
        .map((row) => ({ x: row[key], y: row[metric], tip: `${nameOf(row)}: ${metric} ${short(row[metric])}` })),
    }));
  if (!measured.length) return;
  addFigure(parent, `${metric}-by-${lineKey}`)(
    linePlot({ title: `Error against ${lineKeyName}`, x: { label: lineKeyName, whole: true }, y, series: seriesBy(lineKey) }));

  const series = seriesBy(areSums ? "area_per_product" : "area");
  if (!series.length) return;
  const x = { label: `area${areSums ? " for each product" : ""} (${measured.find((row) => row.area_unit).area_unit})` };
  const front = paretoFront(series.flatMap((each) => each.points));
  addFigure(parent, `${metric}-by-area`)(linePlot({ title: "Error against area", x, y, series, front, joined: false }));
}

function showHeatMaps() {
  for (const [core, rows] of groupBy(measured.filter((row) => row.heat), (row) => (varies("format") ? `${row.core} ${row.format}` : row.core))) {
    const widths = groupBy(rows, (row) => row.mant).sort((a, b) => a[0] - b[0]);
    let select;
    const setPlot = addFigure(document.getElementById("heat-maps"), `heat-${core}`, (caption) => {
      select = add(add(caption, "label", "M = "), "select");
    });
    for (const [mant] of widths) add(select, "option", mant, { selected: true });
    select.onchange = () => setPlot(heatPlot(`${core}, M = ${select.value}`, widths[select.selectedIndex][1][0].heat));
    select.onchange();
  }
}

/** A click on a heading sorts by its column, and another reverses that. Gaps go last. */
function showTable(table, rows, keys, classOf = () => "") {
  const isText = (key) => rows.some((row) => typeof row[key] === "string");
  const headings = add(add(table, "thead"), "tr");
  const body = add(table, "tbody");
  const fill = (sorted) => {
    body.replaceChildren();
    for (const row of sorted) {
      const line = add(body, "tr", undefined, { className: classOf(row) });
      for (const key of keys) {
        const cell = add(line, "td", undefined, { className: isText(key) ? "text" : "" });
        add(cell, key === "command" ? "code" : "span", typeof row[key] === "number" ? short(row[key], 5) : row[key] ?? "");
      }
    }
  };
  for (const key of keys) {
    const heading = add(headings, "th", undefined, { className: isText(key) ? "text" : "" });
    add(heading, "button", key).onclick = () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headings.children) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const order = (a, b) => (a === null || b === null ? (a === null) - (b === null) : sign * ((a > b) - (a < b)));
      fill([...rows].sort((a, b) => order(a[key], b[key])));
    };
  }
  fill(rows);
}

function showAlongX() {
  const rows = measured.filter((row) => row.along_x);
  if (!rows.length) return;
  const section = document.getElementById("along-x");
  section.hidden = false;
  const series = rows.map((row) => ({
    name: nameOf(row),
    points: row.along_x.filter((range) => range.max_ulp !== null && range.from > 0)
      .flatMap((range) => [{ x: range.from, y: range.max_ulp }, { x: range.to, y: range.max_ulp }]),
  }));
  addFigure(section.querySelector(".figures"), "ulp-along-x")(linePlot({
    title: "Largest error in each quarter of a binade",
    x: { label: "x", log: true }, y: { label: "max_ulp", log: true }, series, marked: false,
  }));
  const ranges = rows.flatMap((row) => row.ranges.map((range) => ({ design: nameOf(row), ...range })));
  showTable(section.querySelector("table"), ranges,
    ["design", "from", "to", "measured", "bias", "mred", "max_rel", "max_ulp", "worst_a", "misrounded"]);
}

function showSummary() {
  document.getElementById("command").textContent = sweep.command;
  for (const note of sweep.notes) add(document.getElementById("notes"), "li", note);
  if (sweep.budget === null) return;
  const box = document.getElementById("choice");
  const row = sweep.rows[sweep.choice];
  add(box, "strong", row ? `Smallest with ${sweep.budget}: ${nameOf(row)}` : `No design has ${sweep.budget}.`);
  if (row) add(box, "code", row.command);
  if (row?.left_out) add(box, "span", `Warning: ${row.left_out}.`);
}

function showDesigns() {
  const isUsed = (key) => sweep.rows.some((row) => row[key]);
  const keys = [
    "format", ...["out_format", "algo"].filter(varies), "core", "mant", ...sumKeys.filter(isUsed),
    "round", "denorm", ...["stages"].filter(isUsed),
    ...["lanes", "overflow", "tininess", "random_bits"].filter(varies),
    "bias", "mred", "max_rel", "max_ulp", "std", "misrounded",
    ...["area", "area_per_product", "delay", "core_area", "core_delay", "bias_ci95", "mred_ci95", "overflowed",
      "flushed", "nan", "zero_or_infinite", "worst_a", "worst_b"].filter(isUsed),
    "verified", "command",
  ];
  showTable(document.getElementById("rows"), sweep.rows, keys,
    (row) => (row.verified === "failed" ? "failed" : row === sweep.rows[sweep.choice] ? "chosen" : ""));
}

const metric = document.getElementById("metric");
for (const name of ["mred", "max_rel", "max_ulp", "std"]) add(metric, "option", name);
if (sweep.rows[0].unit === "cosh") metric.value = "max_ulp";
metric.onchange = () => showTradeOff(metric.value);
showSummary();
metric.onchange();
showAlongX();
showHeatMaps();
showDesigns();
