// The Sheets tab, and a character's condition wherever it is shown.

import { call, newId, query, TABLE } from "../api.js";
import { h, redraw, sentence } from "../dom.js";
import { button, checkbox, field, form, input, number, prefixed, select, submit } from "../fields.js";
import { confirm, notify, openDialog } from "../overlays.js";
import { entryView } from "./log.js";
import { linkDialog } from "./people.js";
import { sheetDialog } from "./sheet-form.js";
import { canCorrect, canSpeak, character, controls, fetched, heed, isHost, once, pairs, plays, quoted, rulesOf, rulesTable, say, sceneOf, table, words } from "./state.js";

let search = "";

export function vitals(who) {
  const rules = rulesOf(sceneOf(who));
  const others = rules.tracks.filter(({ key, capped }) => key !== "hp" && who.tracks && ((capped && !who.lacks?.includes(key)) || [who.tracks[key]].flat().some(Boolean)));
  const hidden = !who.tracks && rules.tracks.some(({ key }) => key === "hp");
  return h(".vitals",
    who.hp != null && h(".hp", h("progress", { class: who.hp <= who.max_hp * 0.4 && "low", max: who.max_hp || 1, value: who.hp, "aria-label": `${who.name}'s hit points` }),
      h("span", h("b", String(who.hp)), ` / ${who.max_hp}`)),
    hidden && h(".hp", h("span.veil", { title: "Hit points are hidden" }), h("span", "?")),
    who.statuses.map((status) => h("span.tag.bad", words(status, who.rounds?.[status] && `(${who.rounds[status]})`))),
    Object.entries(who.rounds ?? {}).filter(([name]) => rules.actions[name]).map(([name, rounds]) => h("span.tag", `${name} in ${rounds}`)),
    others.map(({ key, label }) => h("span.tag", `${label} ${[who.tracks[key]].flat().join(", ")}`)),
    (who.boosts ?? []).map(({ item, bonus }) => h("span.tag.good", `${item} ${bonus > 0 ? "+" : ""}${bonus}`)));
}

const assign = async (who, member) => heed((await call("PUT", `${TABLE}/characters/${who.id}/player`, { member })).data);
export const claim = (who) => assign(who, table.you.member);

function conditionForm(who) {
  const rules = rulesOf(sceneOf(who));
  const tracks = [...rules.tracks, { key: "coins", label: "coins" }];
  function send(data) {
    const typed = Object.entries(prefixed(data, "track ")).filter(([key, value]) => value !== String(who.tracks[key]));
    const flipped = rules.statuses.filter(({ name }) => `status ${name}` in data !== who.statuses.includes(name));
    const changes = pairs(Object.fromEntries([...typed, ...flipped.map(({ name }) => [name, `status ${name}` in data])]));
    return changes ? say(`set ${quoted(who.name)} ${changes}`) : notify("Nothing is different yet.", "warn");
  }
  return form("stack", {}, send,
    h(".fields.row", tracks.map(({ key, label, list }) => list
      ? who.tracks[key]?.length > 0 && checkbox(`track ${key}`, `Clear ${label}`, { value: "none" })
      : field(sentence(label), number(`track ${key}`, { value: who.tracks[key] })))),
    h(".row", rules.statuses.map(({ name }) => checkbox(`status ${name}`, sentence(name), { checked: who.statuses.includes(name) }))),
    h(".row", submit("Set")));
}

async function invite(who) {
  const reply = await say(`invite ${quoted(who.name)}`);
  if (reply.ok) linkDialog(`A link to play ${who.name}`, reply.link, "Send it to that player alone.");
}

function historyDialog(who) {
  openDialog(`${who.name}'s sheet over time`, () => {
    const entries = fetched(`characters/${who.id}/history`);
    return h(".history", Array.isArray(entries) ? entries.map((entry) => entryView(entry, { tools: false })) : entries?.text);
  });
}

export function conditionDialog(id, found) {
  const first = character(id) ?? found;
  openDialog(first.name, () => {
    const who = character(id) ?? first;
    const name = quoted(who.name);
    const retire = () => confirm(`Retire ${who.name}?`, "They stay in the log, and count toward nothing.", "Retire", () => say(`retire ${name}`));
    return [
      canCorrect() && who.tracks && conditionForm(who),
      h(".row",
        canCorrect() && sceneOf(who)?.waiting.includes(who.name) && h("button", once(`skip ${name}`), "Skip their turn"),
        who.scene && button("Leave the scene", () => say(`leave ${name}`)),
        rulesTable() && who.npc && !who.revealed && button("Reveal hit points", () => say(`reveal ${name}`)),
        isHost() && !who.npc && button("Link for their player", () => invite(who)),
        who.claimed && (isHost() || plays(id)) && button("Let someone else claim them", () => assign(who, null)),
        !who.scene && controls(id) && button("Retire", retire)),
    ];
  });
}

function inWords(rules, name, value) {
  const levels = [...rules.choices, ...rules.stats].find((known) => known.name === name)?.levels ?? {};
  return Object.keys(levels).find((word) => levels[word] === value) ?? String(value);
}

function sheetCard(who) {
  const rules = rulesOf();
  const defaults = rules.sheet.open || !who.sheet ? [] : rules.stats.map((stat) => [stat.name, stat.default]);
  const values = Object.entries({ ...Object.fromEntries(defaults), ...who.sheet }).filter(([name]) => !rules.tracks.some((track) => track.name === name) || defaults.some(([stat]) => stat === name));
  const standing = who.npc ? "" : plays(who.id) && who.claimed ? "yours" : who.claimed ? "" : "unclaimed";
  return h("article.card.stack.tight", { key: who.id, "aria-label": who.name },
    h("header.row.spread", h("h3", who.name), standing && h("span.tag", standing)),
    vitals(who),
    h("dl.stats", values.map(([name, value]) => h("div", h("dt", name), h("dd", rules.actions[name] ? (value ? "yes" : "no") : inWords(rules, name, value))))),
    h(".row.tight.last",
      table.you.role === "player" && !who.npc && !who.claimed && button("Claim", () => claim(who), "primary"),
      controls(who.id) && button("Edit", () => sheetDialog(who), "quiet"),
      who.sheet && button("History", () => historyDialog(who), "quiet"),
      (canCorrect() || controls(who.id)) && button("More", () => conditionDialog(who.id, who), "quiet")));
}

function importDialog() {
  async function send({ file, text, encoding }) {
    const body = file.size ? file : new Blob([text]);
    const path = `${TABLE}/roster${query({ filename: file.name, encoding: file.size ? encoding : "utf-8", request_id: newId() })}`;
    const reply = heed((await call("POST", path, body)).data, { stay: true });
    if (reply.ok) openDialog("Imported", () => [h("p.notice.good", reply.text), reply.warnings.map((warning) => h("p.notice.warn", warning)),
      h(".row", h("button", once(`undo ${reply.entry}`), "Undo the import"))]);
  }
  const encodings = [["", "Work it out"], ["utf-8", "Unicode"], ["cp1252", "Western European"], ["cp1250", "Central European"],
    ["cp1251", "Cyrillic"], ["cp932", "Japanese"], ["gb18030", "Chinese"], ["cp949", "Korean"]];
  openDialog("Import sheets", () => form("stack", {}, send,
    field("A roster", input("file", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.ods" }), "CSV, TSV, XLSX or ODS, with a column headed Name."),
    field("Its alphabet, if the names come out wrong", select("encoding", encodings)),
    field("Or paste a forum sheet", h("textarea", { name: "text", rows: 6, placeholder: `Name: Bram\n${rulesOf().stats[0]?.name ?? "Skill"}: 2` })),
    h(".row", submit("Import"))));
}

function rollCallDialog() {
  openDialog("Who is playing tonight?", () => form("stack", {}, (_, element) => say(words("here", quoted(...new FormData(element).getAll("here")))),
    h(".row", table.board.characters.filter(({ npc }) => !npc).map(({ id, name }) => checkbox("here", name, { value: name, checked: table.board.party.includes(id) }))),
    h(".row", submit("Save"))));
}

function savedMobs(npcs) {
  const mobs = [...new Set(npcs.map(({ name }) => name.match(/^(.+) \d+$/)?.[1]).filter(Boolean))];
  return mobs.length > 0 && form("row.fields.card", {}, ({ mob, count }) => say(`npc ${quoted(mob)} x${count}`),
    field("Saved mob", select("mob", mobs)), field("How many more", number("count", { value: 1, min: 1, required: true })), submit("Add more"));
}

export function sheetsTab() {
  const { characters, unlisted } = table.board;
  const found = search && fetched(`characters${query({ name: search })}`);
  const listed = Array.isArray(found) ? found : characters;
  const players = listed.filter(({ npc }) => !npc).sort((one, other) => plays(other.id) - plays(one.id));
  const npcs = listed.filter(({ npc }) => npc);
  return [
    h("header.row.spread", h("h2", "Characters"), canSpeak() && h(".row",
      canCorrect() && button("Playing tonight", rollCallDialog), button("Import", importDialog), button("New character", () => sheetDialog(), "primary"))),
    (characters.length > 12 || search) && input("search", { type: "search", maxlength: 64, "aria-label": "Find a character", value: search,
      placeholder: unlisted ? `Find among ${unlisted} more…` : "Find a character…", oninput: ({ target }) => { search = target.value; redraw(); } }),
    players.length ? h(".grid", players.map(sheetCard)) : h("p.muted", "Nobody yet."),
    (npcs.length > 0 || rulesTable()) && h("header.row.spread", h("h2", "Enemies and extras"), rulesTable() && button("Add enemies", () => sheetDialog(null, { npc: true }))),
    rulesTable() && savedMobs(npcs),
    h(".grid", npcs.map(sheetCard)),
  ];
}
