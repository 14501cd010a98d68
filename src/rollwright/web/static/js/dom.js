// Pages are drawn whole from their state, then patched in place, so typing and focus survive live updates.
// Text only ever becomes text nodes.

const LIVE_PROPERTIES = ["value", "checked", "open"];
const views = new Map();
const afterwards = [];
let queued = false;

/** h("p.note", { title: "…", onclick }, ...children). `key` keeps an element's identity among its siblings. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const props = children[0]?.constructor === Object ? children.shift() : {};
  const element = document.createElement(tag || "div");
  element.props = props;
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "class") classes.push(value || "");
    else if (name === "key" || LIVE_PROPERTIES.includes(name) || value == null) continue;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.className = classes.join(" ").trim();
  element.append(...nodes(children));
  setLiveProperties(element, {}, props);
  return element;
}

const nodes = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

// What the user has typed stands until the page itself means another value.
function setLiveProperties(element, before, after) {
  for (const name of LIVE_PROPERTIES) {
    if (after[name] != null && after[name] !== before[name]) element[name] = after[name];
  }
}

const identity = (node) => `${node.nodeName} ${node.props?.key ?? node.props?.name ?? node.classList?.[0] ?? ""}`;

function patch(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const id = identity(node);
    spare.has(id) ? spare.get(id).push(node) : spare.set(id, [node]);
  }
  const kept = wanted.map((node) => update(spare.get(identity(node))?.shift(), node));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function update(old, fresh) {
  if (!old) return fresh;
  if (!fresh.props) return old.isEqualNode(fresh) ? old : (old.remove(), fresh);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
  for (const name of Object.keys({ ...old.props, ...fresh.props })) {
    if (name.startsWith("on")) old[name] = fresh.props[name] ?? null;
  }
  patch(old, [...fresh.childNodes]);
  setLiveProperties(old, old.props ?? {}, fresh.props);
  old.props = fresh.props;
  return old;
}

export function mount(id, view) {
  views.set(document.getElementById(id), view);
  redraw();
}

export const afterDrawing = (callback) => afterwards.push(callback);

/** `then` runs once the page has been drawn. */
export function redraw(then) {
  if (then) afterDrawing(then);
  if (queued) return;
  queued = true;
  queueMicrotask(() => {
    queued = false;
    for (const [root, view] of views) patch(root, nodes([view()]));
    for (const callback of afterwards.splice(0)) callback();
  });
}

/** Markup that the server built and escaped, such as the rules card. */
export function served(html) {
  const element = document.createElement("div");
  element.className = "served";
  element.innerHTML = html;
  return element;
}

export function debounced(work, delay) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(work, delay, ...values);
  };
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
export const percent = (p) => (p > 1e-9 && p < 0.005 ? "<1%" : p < 1 - 1e-9 && p >= 0.995 ? ">99%" : `${Math.round(p * 100)}%`);
