// A table's page: getting a seat, then the frame round its tabs.

import { call, query, TABLE, takeKey } from "./api.js";
import { h, mount, redraw } from "./dom.js";
import { brand, button, field, form, input, submit } from "./fields.js";
import { notify } from "./overlays.js";
import { follow } from "./table/feed.js";
import { itemsTab } from "./table/items.js";
import { logPanel } from "./table/log.js";
import { inviteDialog, peopleTab } from "./table/people.js";
import { reports } from "./table/reports.js";
import { rulesTab } from "./table/rules.js";
import { proposal, sceneTab } from "./table/scene.js";
import { sheetsTab } from "./table/sheets.js";
import { awaitsMe, isHost, show, table } from "./table/state.js";

const TABS = { Scene: sceneTab, Log: sceneTab, Sheets: sheetsTab, Items: itemsTab, Rules: rulesTab, Table: () => [peopleTab(), reports()] };
/** A question that must be answered before a link is taken: { key, table, needs_name, confirm, name }. */
let arrival = null;

async function takeSeat(key, answers = {}) {
  const { ok, data } = await call("POST", `${TABLE}/session`, answers, key);
  if (ok && (data.needs_name || data.confirm)) {
    arrival = { key, ...data };
    return redraw();
  }
  if (!ok) notify(data.text);
  if (!ok && arrival?.needs_name) return;
  if (data.kept === "gm") notify("You run this table, and still do. To try a player's link, open it in a private window.", "warn");
  enter();
}

function enter() {
  arrival = null;
  redraw();
  follow();
}

/** The owner's cookie can get a GM's key to any table. */
const ownersKey = async (name) => (await call("POST", `${TABLE}/gm${query({ name })}`)).data.key;

async function arrive() {
  let key = takeKey();
  if (location.hash === "#gm") {
    // The owner's page links here.
    history.replaceState(null, "", location.pathname);
    const { data } = await call("GET", `${TABLE}/updates?wait=0`);
    if (data?.you?.role === "player") {
      arrival = { table: data.name, confirm: "gm" };
      return redraw();
    }
    if (data?.you?.role !== "gm") key = await ownersKey("Host");
  }
  key ? takeSeat(key) : follow();
}

const plainPage = (...content) => [h("header.bar", brand()), h("main.page.slim.stack", content)];

const door = () => plainPage(
  h("h1", `Join ${arrival.table}`),
  form("card.stack", {}, ({ name }) => takeSeat(arrival.key, { name }),
    field("Your name", input("name", { required: true, pattern: ".*\\S.*", maxlength: 64, autofocus: true }),
      "What the table knows you by. Your characters come next."),
    h(".row", submit("Take a seat"))));

function question() {
  const [text, yes] = arrival.confirm === "gm"
    ? ["You have a player's seat here. As a GM you would keep your characters, and see every secret.", "Become a GM"]
    : [`That link is ${arrival.name}'s seat, and this browser has another. If both are yours, they can be joined, with all their characters.`, "Join the two seats"];
  const agree = async () => takeSeat(arrival.key ?? (await ownersKey("")), { agreed: true });
  return plainPage(h("h1", arrival.table),
    h(".card.stack", h("p", text), h(".row", button("Keep my seat as it is", enter, "primary"), button(yes, agree))));
}

function tab(name) {
  const current = table.tab === name;
  return h(`button.tab.${name.toLowerCase()}-tab`, { "aria-current": current ? "page" : null, onclick: () => show(name) },
    name, name === "Scene" && awaitsMe() && h("span.dot", { title: "Your roll is awaited" }));
}

function view() {
  if (arrival) return arrival.needs_name ? door() : question();
  if (table.shut) return plainPage(h("h1", "This table needs a link"), h("p.lead", table.shut));
  if (!table.board) return plainPage(h("h1", "Finding the table…"));
  const role = table.you.role === "gm" ? (table.board.has_gm ? "GM" : "Host") : table.you.role === "player" ? "Player" : "Spectator";
  // On a phone the log hides the rest, and a correction made there may need its answer there.
  const [inLog, proposals] = [table.tab === "Log", table.you.proposals.map(proposal)];
  document.title = `${awaitsMe() && !isHost() ? "Your roll · " : ""}${table.name} · Rollwright`;
  return [
    h("header.bar", brand(), h("h1", table.name), h("span.tag.role", role),
      h("nav.tabs", { "aria-label": "Table" }, Object.keys(TABS).map(tab)), h("span.grow"),
      h("span.link-state", { role: "status", class: table.connected ? "" : "lost" }, table.connected ? "Live" : "Reconnecting…"),
      isHost() && button("Invite", () => inviteDialog("invitation"))),
    h("main.table", { class: inLog && "showing-log" },
      h(".stage.stack", { key: table.tab }, !inLog && proposals, TABS[table.tab]()), logPanel(inLog && proposals)),
  ];
}

mount("app", view);
// A link pasted over this page changes only the part after the #.
addEventListener("hashchange", () => location.reload());
arrive();
