// Links, and who has a seat.

import { call, memory, TABLE, tableId } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, card, input } from "../fields.js";
import { confirm, copy, notify, openDialog } from "../overlays.js";
import { fetched, heed, isHost, rulesTable, table } from "./state.js";

const LINKS = {
  invitation: ["Invite players", "One link for everyone. Each player gives a name, then makes or claims characters."],
  spectator: ["Spectators' link", "Whoever opens it can read what players can, and change nothing."],
  gm: ["A link for another GM", "Whoever opens it runs this table as you do, and sees its secrets."],
};
const ROLES = { invitation: "players' link", spectator: "spectators' link", gm: "GM", player: "player" };
let changes = 0;

export async function linkDialog(title, link, about) {
  const { data } = await call("POST", `${TABLE}/qr`, { link });
  const onlyHere = /^(127\.|localhost|\[::1\])/.test(new URL(link).hostname);
  openDialog(title, () => [
    h("p", about),
    data.image && h("img.qr", { src: data.image, alt: "The link as a QR code" }),
    h(".row.nowrap", input("link", { class: "grow", readonly: true, value: link, "aria-label": "Link", onfocus: ({ target }) => target.select() }),
      button("Copy", () => copy(link), "primary", { autofocus: true })),
    onlyHere && h("p.notice.warn", "This link works only on this computer. For others on your Wi-Fi, start the server with ",
      h("code", "rollwright serve --host 0.0.0.0"), ". For players elsewhere, see the hosting page of the manual."),
  ]);
}

// The server keeps only a key's hash, so the browser that made a shared link remembers it.
export async function inviteDialog(role) {
  const name = `${role} link ${tableId}`;
  let made = memory.get(name);
  const { data: members } = await call("GET", `${TABLE}/members`);
  if (heed(members).ok === false) return;
  if (!members.some(({ id }) => id === made?.member)) {
    made = heed((await call("POST", `${TABLE}/links`, { role })).data);
    if (!made.key) return;
    if (role !== "gm") memory.set(name, { member: made.member, key: made.key });
    changes += 1;
  }
  const { data: own } = await call("POST", `${TABLE}/own-link`);
  if (heed(own).link) linkDialog(LINKS[role][0], `${own.link.split("#")[0]}#key=${made.key}`, LINKS[role][1]);
}

async function change(method, path, body) {
  const reply = heed((await call(method, `${TABLE}/${path}`, body)).data);
  if (reply.ok) notify(reply.text, "good");
  changes += 1;
  redraw();
}

function memberRow({ id, role, label, characters }) {
  const unopened = role === "gm" && "A GM's link, not yet opened";
  const name = label || unopened || characters[0] || ROLES[role].replace(/^./, (letter) => letter.toUpperCase());
  const handOver = () => confirm(`Hand the table to ${name}?`, "They become its GM, and you a player.", "Hand it over", () => change("POST", "handover", { member: id }));
  const revoke = () => confirm(`Revoke: ${name}`, "That link stops working at once. Characters stay, and can be claimed again.", "Revoke", () => change("DELETE", `members/${id}`));
  const erase = () => confirm(`Erase ${name}?`, "Their name, their characters' names and their emotes are erased for good. This cannot be undone.",
    "Erase for good", () => change("DELETE", `members/${id}/data`));
  return h("li.row.spread", { key: id },
    h(".grow", h("strong", name), h("p.muted", [name.toLowerCase() !== ROLES[role].toLowerCase() && ROLES[role], id === table.you.member && "you", characters.join(", ")].filter(Boolean).join(" · "))),
    role === "player" && button("Hand over", handOver, "quiet", { "aria-label": `Hand over to ${name}` }),
    role === "player" && rulesTable() && button("Erase", erase, "quiet", { "aria-label": `Erase ${name}` }),
    id !== table.you.member && button("Revoke", revoke, "quiet", { "aria-label": `Revoke ${name}` }));
}

async function ownLink() {
  const { link } = heed((await call("POST", `${TABLE}/own-link`)).data);
  if (link) linkDialog("Your seat on another device", link, "Whoever opens this link is you at this table, so keep it to yourself.");
}

export function peopleTab() {
  // Joining writes no entry, so the list is also read afresh as time passes.
  const members = isHost() && fetched("members", `${table.head} ${changes} ${Math.floor(Date.now() / 3000)}`);
  return card("People", button("My link", ownLink),
    isHost() ? h(".row", Object.entries(LINKS).map(([role, [title]], index) => button(title, () => inviteDialog(role), index ? "" : "primary")))
      : h("p.muted", "Your own link carries your seat to another device."),
    Array.isArray(members) && h("ul.list", members.map(memberRow)));
}
