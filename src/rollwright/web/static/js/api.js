// The key travels in a cookie that scripts cannot read. The extra header shows that the request is this page's own.

export const tableId = location.pathname.match(/^\/t\/(\w+)/)?.[1];
export const TABLE = `/api/tables/${tableId}`;

/** Gives { status, ok, data }. A server that cannot be reached has status 0. `body` is JSON, or a file. */
export async function call(method, path, body, key) {
  const headers = { "X-Rollwright-Page": "1" };
  if (body !== undefined) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  try {
    if (key) headers.Authorization = `Bearer ${key}`;
    const response = await fetch(path, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) });
    return { status: response.status, ok: response.ok, data: response.status === 204 ? null : await response.json() };
  } catch {
    return { status: 0, ok: false, data: { ok: false, text: "The server cannot be reached.", warnings: [] } };
  }
}

export const query = (values) => `?${new URLSearchParams(Object.entries(values).filter(([, value]) => value != null))}`;

/** The key in the link that was opened, which is then wiped from the address bar. */
export function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) history.replaceState(null, "", location.pathname);
  return key;
}

// randomUUID is missing on plain http, as over Wi-Fi.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Conveniences only: a browser may refuse or forget them. */
export const memory = {
  get(name) {
    try { return JSON.parse(localStorage.getItem(name)); } catch { return null; }
  },
  set(name, value) {
    try { localStorage.setItem(name, JSON.stringify(value)); } catch { /* Nothing depends on it. */ }
  },
};
