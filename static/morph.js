// Makes a node equal to a fresh one by changing only what differs. What is pressed, selected,
// focused or scrolled then stays as it is.

// Which old node a fresh one stands for. A text goes with the element that follows it.
function keyOf(node) {
  if (!node) return "";
  if (node instanceof Element) return node.id ? `${node.nodeName}#${node.id}` : `${node.nodeName}.${node.className}`;
  return `${node.nodeName} ${keyOf(node.nextElementSibling)}`;
}

export function morph(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (!(node instanceof Element)) {
    node.data = fresh.data;
  } else if (node.dataset.figure) {
    copyAttributes(node, fresh, (name) => /^(data|aria)-/.test(name)); // the rest is Plotly's
  } else {
    copyAttributes(node, fresh, (name) => name !== "open"); // the reader opens and closes
    morphChildren(node, fresh);
    // Once a field has been used, its attributes no longer decide what it shows.
    const isIdleControl = node.matches("[data-controls] :is(input, select):not(:focus)");
    if (isIdleControl) node.value = node.querySelector("[selected]")?.value ?? node.getAttribute("value") ?? node.value;
  }
}

function copyAttributes(node, fresh, isWanted) {
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()].filter(isWanted))) {
    const value = fresh.getAttribute(name);
    if (value === null) node.removeAttribute(name);
    else if (value !== node.getAttribute(name)) node.setAttribute(name, value);
  }
}

function morphChildren(parent, fresh) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyOf(child);
    spare.get(key)?.push(child) ?? spare.set(key, [child]);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  for (const child of [...spare.values()].flat()) child.remove();
  let next = parent.firstChild;
  for (const [kept, child] of pairs) {
    if (kept) morph(kept, child);
    if (kept && kept === next) next = next.nextSibling;
    else parent.insertBefore(kept ?? child, next);
  }
}
