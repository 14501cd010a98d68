// Standings, luck, the recap and exports.

import { TABLE } from "../api.js";
import { h } from "../dom.js";
import { button, card } from "../fields.js";
import { confirm, copy, notify, openDialog } from "../overlays.js";
import { canCorrect, isHost, say } from "./state.js";

const textDialog = (title, text) => openDialog(title, () => [h("pre.report", { tabindex: 0 }, text), h(".row", button("Copy", () => copy(text), "primary"))]);

async function report(title, line) {
  const reply = await say(line);
  if (reply.ok) textDialog(title, reply.text);
}

async function recap() {
  const response = await fetch(`${TABLE}/recap.md`).catch(() => null);
  response?.ok ? textDialog("Recap", await response.text()) : notify("The recap could not be fetched. Try again.");
}

const newSession = () => confirm("Begin a new session?", "Whatever the rules restore between sessions is restored.", "Begin it", () => say("new session"));
const file = (path, label) => h("a.button", { href: `${TABLE}/${path}` }, label);

export const reports = () => [
  card("Looking back", null, h(".row",
    button("Standings", () => report("Standings", "standings")), button("Luck report", () => report("Luck", "luck")), button("Recap", recap))),
  card("Files", null, h(".row", file("recap.md", "Recap as Markdown"), file("sheets.csv", "Sheets as CSV"), file("pouches.csv", "Pouches as CSV")),
    isHost() && [h("p.muted", "Those hold only what players may see. These hold secrets too:"),
      h(".row", file("recap.md?secrets=true", "Secret recap"), file("sheets.csv?secrets=true", "Secret sheets"),
        file("pouches.csv?secrets=true", "Secret pouches"), file("export", "The whole table"))]),
  canCorrect() && card("Another evening", null, h(".row", button("New session", newSession))),
];
