// Game chat: paste it, and its rolls are applied. Those that are not are listed, each a tap from being applied.

import { memory, tableId } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, field, form, input, select, submit } from "../fields.js";
import { copy, notify, openDialog } from "../overlays.js";
import { canSpeak, heed, isHost, quoted, say, sayOnce, send, table } from "./state.js";

const ME = `name in game ${tableId}`;
let last = null;

/** Once someone has pasted at this table, the box moves above the scene. */
export const pastesChat = () => memory.get(ME) !== null;

async function read({ text, me }, element) {
  memory.set(ME, me);
  const reply = heed(await send("chat", { text, me }));
  if (!reply.ok) return;
  element.text.value = "";
  last = reply;
  redraw(() => element.text.focus());
}

function onpaste({ target }) {
  setTimeout(() => target.form.requestSubmit());
}

async function apply(roll, name) {
  const reply = await sayOnce(`apply ${roll.number}${name ? ` to ${quoted(name)}` : ""}`);
  if (reply.ok) last = { ...reply, ignored: last.ignored.filter((other) => other !== roll) };
  redraw();
  return reply;
}

function applyDialog(roll) {
  async function send({ who, link }) {
    if (link && !(await say(`link ${roll.who} to ${quoted(who)}`, { stay: true })).ok) return;
    await apply(roll, who);
  }
  openDialog("Whose roll is this?", () => form("stack", {}, send, h("p.notice", roll.line),
    field("Character", select("who", table.board.characters.map(({ name }) => name))),
    h(".row", submit("Apply"), h("button", { name: "link", value: "yes" }, "Apply, and remember this name"))));
}

function teachDialog() {
  async function teach({ line }) {
    const reply = await say(`teach ${line}`);
    if (reply.ok) notify(reply.text, "warn");
  }
  openDialog("Teach another game's dice", () => form("stack", {}, teach,
    field("One roll, exactly as the game prints it", input("line", { required: true, autofocus: true }),
      "If we cannot tell its parts apart, add who=NAME value=N high=N after it."),
    h(".row", submit("Teach it"))));
}

const ignoredRow = (roll) => h("li.row.tight", { key: roll.number },
  h(".grow", h("code", roll.line), h("p.muted", roll.reason)),
  button("Apply", () => apply(roll), "", { "aria-disabled": table.rolling, "aria-label": `Apply roll ${roll.number}` }),
  button("To…", () => applyDialog(roll), "quiet", { "aria-label": `Apply roll ${roll.number} to someone else` }));

function outcome() {
  const ignored = last.ignored ?? [];
  const repeats = ignored.filter((roll) => roll.repeat);
  const others = ignored.filter((roll) => !roll.repeat);
  const undo = async () => { if ((await sayOnce(`undo ${last.entry}`)).ok) last = null; redraw(); };
  return h(".stack.tight",
    h("p.notice", { role: "status" }, last.summary ?? last.text),
    h(".row", button("Copy for the game", () => copy(last.message ?? last.text)), last.entry && button("Undo this", undo, "quiet")),
    others.length > 0 && [h("h3.eyebrow", "Not applied"), h("ul.list.ignored", others.map(ignoredRow))],
    repeats.length > 0 && h("details", h("summary", `${repeats.length} that seem to have been read before`), h("ul.list", repeats.map(ignoredRow))));
}

export function chatPanel() {
  const { has_gm: hasGm, report_dice: reported } = table.board;
  if (!(isHost() || (canSpeak() && !hasGm && reported))) return null;
  return h("details.card", { key: "chat", open: reported || pastesChat() }, h("summary", "Paste game chat"),
    h(".stack",
      form("stack.tight", {}, read,
        h("textarea", { name: "text", rows: 2, required: true, onpaste, "aria-label": "Game chat", placeholder: "Paste here, and the awaited rolls are applied at once." }),
        h(".row", input("me", { class: "grow me", maxlength: 64, value: memory.get(ME), "aria-label": "Your name in the game", placeholder: "Your name in the game" }),
          h("button", "Read it"), button("Teach a game", teachDialog, "quiet"))),
      last && outcome()));
}
