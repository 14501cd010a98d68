// What the page knows of its table, and how it speaks. Every button says a table line, as the command box does.

import { call, newId, TABLE } from "../api.js";
import { pause, redraw } from "../dom.js";
import { closeDialog, notify } from "../overlays.js";

export const table = {
  name: "", head: null, board: null, you: null, entries: [], rules: null, characters: new Map(),
  tab: "Scene", chosenScene: null, connected: false, shut: null, rolling: false,
};
const RETRY_FOR_MS = 60_000;
// Longer than a double tap, whose second half would otherwise land on the next roll's button.
const SETTLE_MS = 450;

export const isHost = () => table.you.role === "gm";
export const rulesTable = () => table.you.rules_table;
export const canSpeak = () => table.you.role !== "spectator";
/** With no GM anyone may correct, once another agrees. */
export const canCorrect = () => rulesTable() || (canSpeak() && !table.board.has_gm);
export const plays = (id) => table.you.plays.includes(id);
export const controls = (id) => rulesTable() || plays(id);
export const controlled = () => table.board.characters.filter((character) => controls(character.id));
export const character = (id) => table.characters.get(id);
export const nameOf = (id) => character(id)?.name ?? "Someone";
export const rulesOf = (scene) => table.rules.forms[scene?.rules] ?? table.rules.forms[table.rules.digest];
export const sceneOf = (who) => table.board.scenes.find((scene) => scene.id === who.scene);
export const isOut = (who) => rulesOf(sceneOf(who)).statuses.some(({ name, out }) => out && who.statuses.includes(name));

export function mayReport(who) {
  const alone = isHost() && (sceneOf(who)?.present ?? []).every(plays);
  return rulesTable() || table.board.report_dice || alone;
}

export function currentScene() {
  const { scenes } = table.board;
  return scenes.find((scene) => scene.id === table.chosenScene)
    ?? (!rulesTable() && scenes.findLast((scene) => scene.present.some(plays)) || scenes.at(-1));
}

export const awaitsMe = () => [table.board.ask, ...table.board.scenes].some((part) => part?.awaited.some((due) => plays(due.id)));

/** An option named "scene.name" falls back on what the table chose for every scene. */
export const inForce = ({ name, default: otherwise }) =>
  table.board.options[name] ?? table.board.options[name.split(".").at(-1)] ?? otherwise;

export function show(tab) {
  table.tab = tab;
  redraw(() => scrollTo(0, 0));
}

// Names cannot hold double quotes, so quoting settles every doubt.
export const quoted = (...names) => names.map((name) => `"${String(name).replace(/["“”]/g, "'")}"`).join(" ");
export const pairs = (values) => Object.entries(values).map(([key, value]) => `${quoted(key)}=${quoted(value)}`).join(" ");
export const words = (...parts) => parts.filter(Boolean).join(" ");

/** Send until the server answers. The request id makes a repeat harmless. */
export async function send(path, body) {
  const request = { scene: currentScene()?.id, ...(path === "say" && { ask_first: true }), ...body, request_id: newId() };
  for (const start = Date.now(); ; await pause(1000)) {
    const { status, data } = await call("POST", `${TABLE}/${path}`, request);
    if (status) return data;
    if (Date.now() - start > RETRY_FOR_MS) return { ...data, text: `${data.text} When it is back, the log shows whether this was saved.` };
  }
}

/** Tell the user of a refusal or a warning. A reply that is accepted closes the dialog that asked for it. */
export function heed(reply, { stay = false } = {}) {
  if (reply.ok === false) notify(reply.text);
  else if (!stay) closeDialog();
  if (reply.warnings?.length) notify(reply.warnings.join(" "), "warn");
  return reply;
}

export const say = async (line, options) => heed(await send("say", { line }), options);

/** Until a result is on the page, its buttons still offer the roll just made. */
export async function sayAndSee(line) {
  const reply = await say(line);
  for (let waits = 0; reply.entry > table.head && waits < 150; waits += 1) await pause(20);
  return reply;
}

/** Say a line that one tap must never say twice. */
export async function sayOnce(line) {
  if (table.rolling) return { ok: false };
  table.rolling = true;
  redraw();
  const settled = pause(SETTLE_MS);
  const reply = await sayAndSee(line);
  settled.then(() => {
    table.rolling = false;
    redraw();
  });
  return reply;
}

export const once = (line) => ({ "aria-disabled": table.rolling, onclick: () => sayOnce(line) });

const asked = new Map();

/** The answer to a GET, asked afresh when `version` changes. Until it comes, the one before it stands. */
export function fetched(path, version = table.head) {
  const slot = asked.get(path) ?? {};
  asked.delete(path);
  asked.set(path, slot);
  if (asked.size > 300) asked.delete(asked.keys().next().value);
  if (slot.version !== version && !slot.busy) {
    slot.busy = true;
    call("GET", `${TABLE}/${path}`).then(async ({ status, data }) => {
      if (status && status < 429) Object.assign(slot, { data, version });
      else await pause(3000);
      slot.busy = false;
      redraw();
    });
  }
  return slot.data;
}
