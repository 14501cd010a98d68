// Live win odds, and the encounter tuner.

import { query } from "../api.js";
import { h, percent, redraw, sentence } from "../dom.js";
import { button, field, form, number, select, submit } from "../fields.js";
import { closeDialog, openDialog } from "../overlays.js";
import { character, fetched, rulesOf, say } from "./state.js";

export function winOdds(scene) {
  const hidden = rulesOf(scene).tracks.some(({ capped }) => capped) && scene.present.some((id) => !character(id).tracks);
  if (hidden) return null;
  const { odds, text } = fetched(`odds${query({ scene: scene.id })}`) ?? {};
  const chances = Object.entries(odds?.win ?? {}).slice(0, 6);
  return chances.some(([, p]) => p > 0) && h("details.odds",
    h("summary", h("span.eyebrow", "Chance to win"), chances.map(([name, p]) => h("span.share", h("b", percent(p)), ` ${sentence(name)}`)),
      h("progress", { max: 1, value: chances[0][1], "aria-label": `The chance that ${chances[0][0]} wins` })),
    h("p.muted", text));
}

export function tuneDialog() {
  let reply = null;
  async function tune({ amount, unit }) {
    reply = await say(`tune ${amount} ${unit}`, { stay: true });
    redraw();
  }
  async function apply() {
    const { lines } = reply.tuning;
    reply = null;
    redraw();
    for (const line of lines) if (!(await say(line, { stay: true })).ok) return;
    closeDialog();
  }
  openDialog("Tune the encounter", () => form("stack", {}, tune,
    h("p.muted", "Finds the hit points that each enemy needs. Nothing changes until you apply them."),
    h(".fields.row", field("Aim for", number("amount", { value: 75, min: 1, required: true, autofocus: true })),
      field("Measured as", select("unit", [["%", "% chance that the players win"], ["rounds", "rounds of fighting"]]))),
    reply?.ok && h("p.notice.good", { role: "status" }, reply.text),
    h(".row", submit("Work it out"), reply?.tuning?.lines && button("Apply", apply))));
}
