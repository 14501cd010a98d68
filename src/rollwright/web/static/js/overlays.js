// The dialog, and the notices that pop up.

import { h, mount, redraw } from "./dom.js";

const element = document.getElementById("dialog");
let dialog = null;
let opened = 0;
let toasts = [];

element.onclose = () => {
  if (!element.open) dialog = null;
  redraw();
};

mount("dialog", () => dialog && h(".stack", { key: opened },
  h("header.row.spread", h("h2", { id: "dialog-title" }, dialog.title),
    h("button.icon.close", { type: "button", "aria-label": "Close", onclick: closeDialog })),
  dialog.view(),
  dialog.notice && h(`p.notice.${dialog.notice.kind}`, { role: "alert" }, dialog.notice.text)));

mount("toasts", () => toasts.map((toast) =>
  h(`button.toast.${toast.kind}`, { key: toast.text, onclick: () => dismiss(toast) }, toast.text)));

export function openDialog(title, view) {
  dialog = { title, view };
  opened += 1;
  redraw(() => {
    if (!element.open) element.showModal();
    element.querySelector("[autofocus]")?.focus();
  });
}

export function closeDialog() {
  dialog = null;
  element.close();
}

function dismiss(toast) {
  toasts = toasts.filter((other) => other !== toast);
  redraw();
}

/** `kind` is good, warn or bad. */
export function notify(text, kind = "bad") {
  const toast = { text, kind };
  if (dialog) {
    dialog.notice = toast;
    return redraw(() => element.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" }));
  }
  toasts = [...toasts.filter((other) => other.text !== text).slice(-2), toast];
  setTimeout(dismiss, kind === "good" ? 2500 : 6000 + text.length * 40, toast);
  redraw();
}

export function confirm(title, text, verb, work) {
  openDialog(title, () => [h("p", text), h(".row",
    h("button.danger", { onclick: () => (closeDialog(), work()) }, verb),
    h("button", { onclick: closeDialog, autofocus: true }, "Cancel"))]);
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain http, as over Wi-Fi, has no clipboard API.
    const box = h("textarea.unseen", { value: text, readonly: true });
    const focused = document.activeElement;
    (element.open ? element : document.body).append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    focused?.focus();
    if (!copied) return notify("This browser would not copy. Select the text and copy it yourself.");
  }
  notify("Copied.", "good");
}
