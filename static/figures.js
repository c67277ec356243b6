// Draws each figure that the server describes in data-figure, and saves it as SVG, PNG or CSV.
// A report carries this file inline, so it imports nothing.

export const figuresIn = (root) => [...root.querySelectorAll("[data-figure]")];

function dress(element, { ink, line, paper, size }) {
  const { data, layout } = JSON.parse(element.dataset.figure);
  for (const axis of [layout.xaxis, layout.yaxis]) Object.assign(axis, { gridcolor: line, zerolinecolor: line });
  layout.font = { family: getComputedStyle(element).fontFamily, color: ink, size };
  layout.paper_bgcolor = layout.plot_bgcolor = paper;
  return { data, layout };
}

export async function draw(element) {
  const style = getComputedStyle(element);
  const [ink, line] = ["--quiet", "--line"].map((name) => style.getPropertyValue(name));
  const size = 0.75 * parseFloat(style.fontSize);
  const { data, layout } = dress(element, { ink, line, size, paper: "transparent" });
  if (layout.height) element.style.height = `${layout.height}px`;
  // The viewer's zoom survives new data, though not a change of what the axes mean.
  layout.uirevision = JSON.stringify([layout.xaxis.title, layout.yaxis.title, element.dataset.name]);
  layout.dragmode = matchMedia("(hover: hover)").matches && "zoom"; // a finger scrolls the page
  const fresh = !element.on;
  await Plotly.react(element, data, layout, { displayModeBar: false, responsive: true });
  if (!fresh) return;
  element.on("plotly_click", ({ points }) => {
    element.dispatchEvent(new CustomEvent("pick", { bubbles: true, detail: points[0].x }));
  });
}

async function save(element, format) {
  const figure = dress(element, { ink: "#222", line: "#ddd", paper: "#fff", size: 14 }); // for print
  const size = { width: 720, height: figure.layout.height ?? 420, scale: format === "png" ? 3 : 1 };
  const href =
    format === "csv"
      ? URL.createObjectURL(new Blob(["\ufeff", figure.layout.meta.csv], { type: "text/csv" }))
      : await Plotly.toImage(figure, { format, ...size });
  const download = `${element.dataset.name}-${element.id}.${format}`;
  Object.assign(document.createElement("a"), { href, download }).click();
}

const drawAll = () => figuresIn(document).forEach(draw);
setTimeout(drawAll); // after live.js has noted the page as the server sent it
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
document.addEventListener("click", ({ target }) => {
  if (target.dataset.save) save(figuresIn(target.closest("figure"))[0], target.dataset.save);
});
