// The log, and the box that takes table lines and emotes.

import { call, query, TABLE } from "../api.js";
import { afterDrawing, debounced, h, redraw } from "../dom.js";
import { button, form, iconButton, input, select, submit } from "../fields.js";
import { copy } from "../overlays.js";
import { linkDialog } from "./people.js";
import { amendDialog } from "./roll-forms.js";
import { canCorrect, canSpeak, controlled, heed, quoted, sayOnce, send, table } from "./state.js";

let answer = "";
let question = "";
let voice = "";
let suggestions = [];

/** Call before adding entries: a reader who was at the end of the log stays there. */
export function keepLogAtEnd() {
  const list = document.querySelector(".entries");
  if (list && list.scrollHeight - list.scrollTop - list.clientHeight > 80) return;
  afterDrawing(() => document.querySelector(".entries")?.scrollTo(0, 1e9));
}

export function entryView(entry, { tools = true } = {}) {
  const { entry: number, rolls } = entry;
  const correctable = tools && canCorrect() && !entry.voided && entry.correctable;
  const sources = [...new Set(rolls.map((roll) => roll.source))].filter((source) => source !== "referee");
  const time = new Date(entry.time * 1000).toLocaleTimeString([], { timeStyle: "short" });
  return h("article.entry", { key: number, class: `${entry.kind}-entry ${rolls.length ? "rolled" : ""} ${entry.voided ? "voided" : ""}` },
    h("span.total", { "aria-hidden": true }, rolls.length === 1 ? String(rolls[0].total) : rolls.length > 1 && `×${rolls.length}`),
    h(".words", entry.emote && h("p.emote", entry.emote), h("p.text", entry.text),
      h("small", [`#${number}`, time, ...sources.map((source) => (source === "chat" ? "from game chat" : "typed in")), entry.voided && "void"].filter(Boolean).join(" · "))),
    h(".tools",
      correctable && rolls.length > 0 && iconButton("edit", `Amend entry ${number}`, () => amendDialog(entry)),
      correctable && iconButton("undo", `Undo entry ${number}`, () => sayOnce(`undo ${number}`)),
      tools && entry.secret && rolls.length > 0 && !entry.voided && button("Reveal", () => sayOnce(`reveal ${number}`), "quiet", { "aria-label": `Reveal entry ${number}` }),
      iconButton("copy", `Copy entry ${number}`, () => copy(entry.message))));
}

async function showEarlier() {
  const { data } = await call("GET", `${TABLE}/log${query({ before: table.entries[0].entry, limit: 100 })}`);
  if (heed(data).length) table.entries = [...data.filter(({ entry }) => entry < table.entries[0].entry), ...table.entries];
  redraw();
}

const suggest = debounced(async (line) => {
  const { ok, data } = line && !voice ? await call("POST", `${TABLE}/completions`, { line }) : {};
  suggestions = ok ? data.filter((whole) => whole.trim() !== line.trim()).slice(0, 8) : [];
  redraw();
}, 200);

async function speak({ line, voice: speaker }, element) {
  const reply = heed(await send("say", { line: speaker ? `${quoted(speaker)}: ${line}` : line }));
  if (!reply.ok) return;
  if (element.line.value === line) element.line.value = "";
  answer = reply.entry ? "" : reply.text;
  question = line;
  suggest("");
  if (reply.link) linkDialog("A link for that player", reply.link, "Whoever opens it plays the character.");
  redraw();
}

/** As the players would be answered, since a copy is made to be passed on. */
async function copyAnswer() {
  const reply = heed(await send("say", { line: question, for_sharing: true }), { stay: true });
  if (reply.ok) copy(reply.text);
}

function commandBox() {
  const voices = controlled().map((character) => [character.name, character.name]);
  if (!voices.some(([name]) => name === voice)) voice = "";
  return form("command", {}, speak,
    answer && h(".answer", h("pre", { tabindex: 0, role: "status" }, answer),
      iconButton("copy", "Copy the answer", copyAnswer), iconButton("close", "Close the answer", () => { answer = ""; redraw(); })),
    h(".row.tight.nowrap",
      canSpeak() && voices.length > 0 && select("voice", [["", "Line"], ...voices],
        { "aria-label": "A table line, or an emote as", value: voice, onchange: ({ target }) => { voice = target.value; redraw(); } }),
      input("line", {
        class: "grow", required: true, list: "suggestions", autocapitalize: voice ? "sentences" : "off", enterkeyhint: "send",
        "aria-label": voice ? "Emote" : "Table line", placeholder: voice ? `What does ${voice} do?` : "roll 2d6, status, help…",
        oninput: ({ target }) => suggest(target.value),
      }),
      submit("Send")),
    h("datalist", { id: "suggestions" }, suggestions.map((whole) => h("option", { value: whole }))));
}

export function logPanel(proposals) {
  // On a phone the log is a tab, and has no height until it is shown.
  if (!document.querySelector(".entries")?.clientHeight) keepLogAtEnd();
  return h("section.log", { "aria-label": "Log" },
    h(".entries", { role: "log", tabindex: 0, "aria-label": "Entries" },
      table.entries[0]?.entry > 1 && button("Show earlier entries", showEarlier, "quiet earlier"),
      table.entries.map((entry) => entryView(entry))),
    proposals,
    commandBox());
}
