// A table's page: getting a seat, then the frame round its tabs.

import { call, TABLE, takeKey } from "./api.js";
import { h, mount, redraw } from "./dom.js";
import { brand, button, field, form, input, submit } from "./fields.js";
import { notify } from "./overlays.js";
import { follow } from "./table/feed.js";
import { itemsTab } from "./table/items.js";
import { logPanel } from "./table/log.js";
import { inviteDialog, peopleTab } from "./table/people.js";
import { reports } from "./table/reports.js";
import { rulesTab } from "./table/rules.js";
import { sceneTab } from "./table/scene.js";
import { sheetsTab } from "./table/sheets.js";
import { awaitsMe, isHost, show, table } from "./table/state.js";

const TABS = { Scene: sceneTab, Log: sceneTab, Sheets: sheetsTab, Items: itemsTab, Rules: rulesTab, Table: () => [peopleTab(), reports()] };
let invitation = null;

async function takeSeat(key, name = "") {
  const { ok, data } = await call("POST", `${TABLE}/session`, { name }, key);
  if (ok && data.needs_name) {
    invitation = { key, table: data.table };
    return redraw();
  }
  if (!ok) notify(data.text);
  if (!ok && invitation) return;
  if (data.kept === "gm") notify("You run this table, and still do. To try a player's link, open it in a private window.", "warn");
  invitation = null;
  follow();
}

async function arrive() {
  let key = takeKey();
  if (location.hash === "#gm") {
    // The owner's page links here. Its cookie can get a GM's key to any table.
    history.replaceState(null, "", location.pathname);
    const seat = await call("GET", `${TABLE}/updates?wait=0`);
    if (seat.data?.you?.role !== "gm") key = (await call("POST", `${TABLE}/gm`)).data.key;
  }
  key ? takeSeat(key) : follow();
}

const plainPage = (...content) => [h("header.bar", brand()), h("main.page.slim.stack", content)];

const door = () => plainPage(
  h("h1", `Join ${invitation.table}`),
  form("card.stack", {}, ({ name }) => takeSeat(invitation.key, name),
    field("Your name", input("name", { required: true, pattern: ".*\\S.*", maxlength: 64, autofocus: true }),
      "What the GM knows you by. Your characters come next."),
    h(".row", submit("Take a seat"))));

function tab(name) {
  const current = table.tab === name;
  return h(`button.tab.${name.toLowerCase()}-tab`, { "aria-current": current ? "page" : null, onclick: () => show(name) },
    name, name === "Scene" && awaitsMe() && h("span.dot", { title: "Your roll is awaited" }));
}

function view() {
  if (invitation) return door();
  if (table.shut) return plainPage(h("h1", "This table needs a link"), h("p.lead", table.shut));
  if (!table.board) return plainPage(h("h1", "Finding the table…"));
  const role = table.you.role === "gm" ? (table.board.has_gm ? "GM" : "Host") : table.you.role === "player" ? "Player" : "Spectator";
  document.title = `${awaitsMe() && !isHost() ? "Your roll · " : ""}${table.name} · Rollwright`;
  return [
    h("header.bar", brand(), h("h1", table.name), h("span.tag.role", role),
      h("nav.tabs", { "aria-label": "Table" }, Object.keys(TABS).map(tab)), h("span.grow"),
      h("span.link-state", { role: "status", class: table.connected ? "" : "lost" }, table.connected ? "Live" : "Reconnecting…"),
      isHost() && button("Invite", () => inviteDialog("invitation"))),
    h("main.table", { class: table.tab === "Log" && "showing-log" }, h(".stage.stack", { key: table.tab }, TABS[table.tab]()), logPanel()),
  ];
}

mount("app", view);
// A link pasted over this page changes only the part after the #.
addEventListener("hashchange", () => location.reload());
arrive();
