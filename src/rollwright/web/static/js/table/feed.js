// Staying up to date: by WebSocket where one gets through, else by long polling.
// Both name the last entry held, so nothing is missed while the connection is down.

import { call, query, TABLE } from "../api.js";
import { pause, redraw } from "../dom.js";
import { keepLogAtEnd } from "./log.js";
import { table } from "./state.js";

const KEPT_ENTRIES = 300;
const SOCKET_RETRY_MS = 60_000;
let socket = null;

async function take(update) {
  const { board } = update;
  const rulesVersion = JSON.stringify([board.rules, board.options]);
  if (table.rules?.version !== rulesVersion || board.scenes.some((scene) => !table.rules.forms[scene.rules])) {
    const { ok, data } = await call("GET", `${TABLE}/rules`);
    if (!ok) return false;
    table.rules = { ...data, version: rulesVersion };
  }
  const entries = [...(update.fresh ? [] : table.entries), ...update.entries];
  for (const { voids, revives } of update.entries) {
    for (const entry of voids.length + revives.length ? entries : []) {
      entry.voided = voids.includes(entry.entry) || (entry.voided && !revives.includes(entry.entry));
    }
  }
  const { name, head, you } = update;
  const characters = new Map(board.characters.map((character) => [character.id, character]));
  const kept = Math.max(KEPT_ENTRIES, table.entries.length);
  keepLogAtEnd();
  Object.assign(table, { name, head, you, board, characters, entries: entries.slice(-kept) });
  redraw();
  return true;
}

function setConnected(connected) {
  table.connected = connected;
  redraw();
}

/** Resolves when the socket closes: true if it ever opened. */
function listen() {
  return new Promise((resolve) => {
    let taken = Promise.resolve(true);
    let opened = false;
    const own = (socket = new WebSocket(`${location.origin.replace("http", "ws")}${TABLE}/live${query({ after: table.head })}`));
    const end = () => {
      own.onmessage = own.onclose = null;
      own.close();
      taken.then(() => resolve(opened));
    };
    setTimeout(() => opened || end(), 4000);
    own.onopen = () => { opened = true; };
    own.onmessage = ({ data }) => { taken = taken.then(async (intact) => (intact && (await take(JSON.parse(data)))) || (end(), false)); };
    own.onclose = end;
  });
}

export async function follow() {
  let socketFailed = 0;
  for (;;) {
    const polling = table.connected && Date.now() - socketFailed < SOCKET_RETRY_MS;
    const { status, data } = await call("GET", `${TABLE}/updates${query({ after: table.head, wait: polling ? 25 : 0 })}`);
    if (status === 401 || status === 403) {
      table.shut = data.text;
      return redraw();
    }
    setConnected(status === 204 || (status === 200 && (await take(data))));
    if (!table.connected) await pause(1000);
    else if (Date.now() - socketFailed >= SOCKET_RETRY_MS && !(await listen())) socketFailed = Date.now();
  }
}

// A phone that slept may hold a socket that is dead without knowing it.
const reconnect = () => document.hidden || socket?.onclose?.();
document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);
