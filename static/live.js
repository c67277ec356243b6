// Keeps a dashboard page current: fetches it again each second and swaps in what changed.
// Regions marked data-live are replaced; a form marked data-controls sets the query string.

const shown = new Map(); // a region's id, to its HTML as the server sent it
let etag = null;
let latest = 0;
let timer;

function draw(element) {
  const { data, layout } = JSON.parse(element.dataset.figure);
  const style = getComputedStyle(element);
  const line = style.getPropertyValue("--line");
  for (const axis of [layout.xaxis, layout.yaxis]) {
    Object.assign(axis, { gridcolor: line, zerolinecolor: line });
  }
  Object.assign(layout, {
    font: { family: style.fontFamily, color: style.getPropertyValue("--quiet") },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    uirevision: "kept", // the viewer's zoom survives new data
    dragmode: matchMedia("(hover: hover)").matches && "zoom", // a finger scrolls the page
  });
  Plotly.react(element, data, layout, { displayModeBar: false, responsive: true });
}

const figuresIn = (root) => [...root.querySelectorAll("[data-figure]")];

function replace(region, fresh) {
  const old = new Map(figuresIn(region).map((figure) => [figure.id, figure]));
  const changed = [];
  for (const figure of figuresIn(fresh)) {
    const kept = old.get(figure.id);
    old.delete(figure.id);
    if (kept?.dataset.figure !== figure.dataset.figure) changed.push(kept ?? figure);
    if (kept) {
      kept.dataset.figure = figure.dataset.figure;
      figure.replaceWith(kept);
    }
  }
  const focused = region.contains(document.activeElement) && document.activeElement.href;
  region.replaceChildren(...fresh.childNodes);
  [...region.querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
  old.forEach((figure) => Plotly.purge(figure));
  changed.forEach(draw);
}

function update(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const fresh of page.querySelectorAll("[data-live]")) {
    if (shown.get(fresh.id) === fresh.innerHTML) continue;
    shown.set(fresh.id, fresh.innerHTML);
    replace(document.getElementById(fresh.id), document.adoptNode(fresh));
  }
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  const turn = ++latest;
  let answered = false;
  try {
    const response = await fetch(location.href, {
      cache: "no-store",
      headers: etag ? { "If-None-Match": etag } : {},
      signal: AbortSignal.timeout(15000),
    });
    const html = await response.text();
    if (turn !== latest) return;
    if (response.redirected || response.status === 404) return location.reload();
    if (response.ok) {
      etag = response.headers.get("ETag");
      update(html);
    }
    answered = response.ok || response.status === 304;
  } catch (error) {
    console.warn(error);
  }
  if (turn !== latest) return;
  document.getElementById("connection").hidden = answered;
  timer = setTimeout(poll, 1000);
}

for (const form of document.querySelectorAll("[data-controls]")) {
  let pause;
  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => {
      const url = new URL(location.href);
      for (const [name, value] of new FormData(form)) url.searchParams.set(name, value);
      history.replaceState(null, "", url);
      etag = null;
      poll();
    }, 60);
  });
}

for (const region of document.querySelectorAll("[data-live]")) shown.set(region.id, region.innerHTML);
const drawAll = () => figuresIn(document).forEach(draw);
drawAll();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
document.addEventListener("visibilitychange", poll);
timer = setTimeout(poll, 1000);
