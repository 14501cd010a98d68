// The owner's page: new tables, and every table on this server.

import { call, query, takeKey } from "./api.js";
import { h, mount, redraw } from "./dom.js";
import { brand, button, field, form, iconButton, input, submit } from "./fields.js";
import { enter, newTableDialog } from "./new-table.js";
import { confirm, notify } from "./overlays.js";

let systems = [];
let tables = null;
let locked = false;

async function load(key) {
  const signedIn = key && (await call("POST", "/api/owner/session", undefined, key));
  const [listed, bundled] = await Promise.all([call("GET", "/api/tables"), call("GET", "/api/systems")]);
  locked = !listed.ok;
  if (locked && (signedIn || listed.status !== 401)) notify((signedIn || listed).data.text);
  if (listed.ok && bundled.ok) [tables, systems] = [listed.data, bundled.data];
  redraw();
}

const signIn = () => h("main.page.slim.stack",
  h("h1", "Welcome to Rollwright"),
  h("p.lead", "Here to play? Open the link that your GM gave you. You need no account."),
  form("card.stack", {}, ({ key }) => load(key.trim()),
    h("h2", "Is this your server?"),
    field("Owner's key", input("key", { type: "password", required: true }),
      "Or start rollwright serve again: it opens this page for you, signed in."),
    h(".row", submit("Sign in"))));

const systemCard = ({ id, form: rules }) => h("article.card.system.stack", { key: id },
  h("h3", rules.name), h("p.muted", rules.about),
  h(".row.tight", Object.keys(rules.scenes).map((scene) => h("span.tag", scene))),
  h(".row.last",
    button("New table", () => newTableDialog(id, rules), "primary", { "aria-label": `New table of ${rules.name}` }),
    button("Try a sample", async (event) => event.detail < 2 && enter(await call("POST", "/api/samples", { rules: id })), "",
      { "aria-label": `Try a sample of ${rules.name}` })));

function remove(table) {
  confirm(`Delete ${table.name}?`, "Its characters and its whole log are deleted for good.", "Delete for good", async () => {
    const answer = await call("DELETE", `/api/tables/${table.id}`);
    answer.ok ? load() : notify(answer.data.text);
  });
}

const tableRow = (table) => h("li.row.spread", { key: table.id },
  h("a.title.grow", { href: `/t/${table.id}#gm` }, table.name),
  h("span.muted", `${table.entries.toLocaleString()} ${table.entries === 1 ? "entry" : "entries"} · `,
    new Date(table.played * 1000).toLocaleDateString([], { dateStyle: "medium" })),
  h("a.button.icon.save", { href: `/api/owner/exports/${table.id}`, "aria-label": `Export ${table.name}`, title: "Export" }),
  iconButton("bin", `Delete ${table.name}`, () => remove(table)));

const restore = () => h("details.card", h("summary", "Restore a table from an export"),
  form("row.fields", {}, async ({ file, name }) => enter(await call("POST", `/api/owner/restore${query({ name })}`, file)),
    field("Exported table", input("file", { type: "file", required: true })),
    field("New name, if its own is taken", input("name", { maxlength: 64 })), submit("Restore")));

const home = () => h("main.page.stack.loose",
  h(".hero", h("h1", "You tell the story. ", h("em", "We keep the score.")),
    h("p.lead", "Your community's own dice rules, scored, tracked and never lost.")),
  tables.length > 0 && h("section.stack", { key: "tables" }, h("h2", "Your tables"), h("ul.card.list", tables.map(tableRow))),
  h("section.stack", { key: "new" }, h("h2", "Start a table"), h(".grid", systems.map(systemCard)),
    h(".card.own.row.spread", h(".grow", h("h3", "Your own rules"),
      h("p.muted", "Change one of these, or open your community's rules file, and watch the odds as you type.")),
      h("a.button", { href: "/editor" }, "Open the rules editor")),
    restore()));

mount("app", () => [
  h("header.bar", brand(), h("span.grow"), h("a.quiet.button", { href: "/docs" }, "API")),
  locked ? signIn() : tables && home(),
]);
load(takeKey());
