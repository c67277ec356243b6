// Draws each figure that the server describes in data-figure, and saves it as SVG, PNG or CSV.
// A report carries this file inline, so it imports nothing.

const FEW = 8; // of more figures than this, only those near the screen are drawn
const DOUBLE_CLICK = 500; // ms
const TITLE_ROOM = 100; // px of a figure's height, which Plotly leaves above it by default

const figures = new Map(); // an element, to whether it is `near` and what was `drawn` in it
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) Object.assign(figures.get(target) ?? {}, { near: isIntersecting });
    drawChanged();
  },
  { rootMargin: "200px" },
);
let press = {}; // the latest of the pointer

// Call it when figures have come, gone or changed.
export function watchFigures() {
  for (const element of figures.keys()) {
    if (element.isConnected) continue;
    figures.delete(element);
    observer.unobserve(element);
    Plotly.purge(element);
  }
  for (const element of document.querySelectorAll("[data-figure]")) {
    if (figures.has(element)) continue;
    figures.set(element, {});
    observer.observe(element);
    fitHeight(element, JSON.parse(element.dataset.figure).layout);
  }
  drawChanged();
}

function drawChanged(all = figures.size <= FEW) {
  for (const [element, state] of figures) {
    if (!(all || state.near) || state.drawn === element.dataset.figure) continue;
    state.drawn = element.dataset.figure;
    draw(element);
  }
}

// On the page the title is a caption, which can wrap.
function fitHeight(element, layout) {
  if (layout.height) element.style.height = `${layout.height - TITLE_ROOM + 10}px`;
  delete layout.height;
}

function dress(element, { ink, line, paper, size, top }) {
  const { data, layout } = JSON.parse(element.dataset.figure);
  for (const axis of [layout.xaxis, layout.yaxis]) Object.assign(axis, { gridcolor: line, zerolinecolor: line });
  layout.font = { family: getComputedStyle(element).fontFamily, color: ink, size };
  layout.paper_bgcolor = layout.plot_bgcolor = paper;
  layout.margin = { l: 50, r: 10, t: top, b: 40, ...layout.margin };
  return { data, layout };
}

async function draw(element) {
  const style = getComputedStyle(element);
  const [ink, line] = ["--quiet", "--line"].map((name) => style.getPropertyValue(name));
  const size = 0.75 * parseFloat(style.fontSize);
  const { data, layout } = dress(element, { ink, line, size, paper: "transparent", top: 10 });
  fitHeight(element, layout);
  delete layout.title;
  layout.legend = { orientation: "h", x: 0, y: 1, yanchor: "bottom" };
  // The viewer's zoom survives new data, though not a change of what the axes mean.
  layout.uirevision = JSON.stringify([layout.xaxis.title, layout.yaxis.title, element.dataset.picks]);
  layout.dragmode = matchMedia("(hover: hover)").matches && "zoom"; // a finger scrolls the page
  const fresh = !element.on;
  const config = { displayModeBar: false, responsive: true, showTips: false, doubleClick: "reset", doubleClickDelay: DOUBLE_CLICK };
  await Plotly.react(element, data, layout, config);
  if (!fresh || !element.dataset.picks) return;
  // Plotly reports a click at once, though it may be half of the double click that undoes a zoom.
  element.on?.("plotly_click", ({ points: [point] }) => {
    const pick = new CustomEvent("pick", { bubbles: true, detail: { x: point.x, line: point.data.legendgroup } });
    const own = press;
    setTimeout(() => own === press && !press.isDouble && element.dispatchEvent(pick), DOUBLE_CLICK);
  });
  element.on?.("plotly_doubleclick", () => (press.isDouble = true));
}

// Those of the page, and of the section that holds the figure.
function cautionsFor(element) {
  const applies = (caution) => caution.closest("section, main").contains(element);
  return [...document.querySelectorAll("[data-caution]")].filter(applies);
}

function withColumn(csv, name, value) {
  const cell = `"${value.replaceAll('"', '""')}"`;
  let row = 0;
  return csv.replace(/"[^"]*"|\n/g, (found) => (found === "\n" ? `,${row++ ? cell : name}\n` : found));
}

async function save(element, format) {
  const { data, layout } = dress(element, { ink: "#222", line: "#ddd", paper: "#fff", size: 14, top: TITLE_ROOM }); // for print
  const cautions = cautionsFor(element);
  let href;
  if (format === "csv") {
    const notes = cautions.map((caution) => caution.textContent).join(" ");
    const csv = notes ? withColumn(layout.meta.csv, "notes", notes) : layout.meta.csv;
    href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  } else {
    const notes = [layout.title.subtitle.text, ...cautions.map((caution) => caution.innerHTML)].filter(Boolean);
    Object.assign(layout.title, { x: 0.01, y: 1, yanchor: "top", pad: { t: 14 }, font: { size: 14 } });
    layout.title.subtitle = { text: notes.join("<br>"), font: { size: 11 } };
    const size = { width: 720, height: layout.height ?? 470, scale: format === "png" ? 3 : 1 };
    href = await Plotly.toImage({ data, layout }, { format, ...size });
  }
  const name = layout.meta.title.match(/[\p{L}\p{M}\p{N}]+/gu).join("-");
  Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const state of figures.values()) state.drawn = null;
  drawChanged();
});
addEventListener("beforeprint", () => drawChanged(true));
addEventListener("pointerdown", () => (press = {}), true);
document.addEventListener("click", ({ target }) => {
  if (target.dataset.save) save(target.closest("figure").querySelector("[data-figure]"), target.dataset.save);
});
watchFigures();
