// The Scene tab: who stands how, whose roll it is, and what can be done next.

import { h, redraw, sentence } from "../dom.js";
import { button, card, iconButton } from "../fields.js";
import { chatPanel, pastesChat } from "./chat.js";
import { approvals } from "./items.js";
import { entryView } from "./log.js";
import { tuneDialog, winOdds } from "./odds.js";
import { inviteDialog } from "./people.js";
import { askable, askDialog, rollDialog } from "./roll-forms.js";
import { sheetDialog } from "./sheet-form.js";
import { claim, conditionDialog, vitals } from "./sheets.js";
import { endDialog, joinDialog, orderDialog, startDialog } from "./staging.js";
import { canCorrect, canSpeak, character, controlled, controls, currentScene, isHost, isOut, once, plays, rulesOf, rulesTable, table } from "./state.js";
import { awaitedRolls } from "./turns.js";

function fighter(who, scene) {
  const awaited = scene.waiting.includes(who.name);
  const score = scene.score[who.name];
  return h("li.fighter", { key: who.id, class: `${awaited ? "awaited" : ""} ${isOut(who) ? "out" : ""}` },
    h(".row.spread.nowrap", h("strong.grow", who.name, !rulesTable() && plays(who.id) && h("span.muted", " · you")),
      score != null && h("span.score", { title: "Score" }, h("span.unseen", "Score "), String(score)),
      (canCorrect() || controls(who.id)) && iconButton("more", `Change ${who.name}`, () => conditionDialog(who.id))),
    vitals(who));
}

function lineUp(scene) {
  const present = scene.present.map(character);
  const sides = Object.entries(scene.sides);
  if (!sides.length) return h("ul.fighters.open", present.map((who) => fighter(who, scene)));
  return h(".sides", sides.map(([side, names]) => h(".side", h("h3.eyebrow", side),
    h("ul.fighters", present.filter(({ name }) => names.includes(name)).map((who) => fighter(who, scene))))));
}

function running(scene) {
  const tunable = rulesTable() && scene.present.some((id) => character(id).npc && character(id).hp != null);
  const phase = scene.phase && (character(scene.phase)?.name ?? scene.phase);
  return h("section.card.scene.stack", { key: scene.id },
    h("header.row.spread", h("h2", sentence(scene.type)),
      h(".row.tight", h("span.tag", `Round ${scene.round}`), phase && h("span.tag.accent.phase", sentence(phase)))),
    h(".line-up.stack", lineUp(scene), winOdds(scene)),
    h(".rolls.stack.tight", awaitedRolls(scene.awaited, scene)),
    canCorrect() && h("footer.row.tight",
      h("button.quiet", once("undo"), "Undo"), button("Bring in", () => joinDialog(scene), "quiet"),
      button("Reorder", () => orderDialog(scene), "quiet"), tunable && button("Tune", tuneDialog, "quiet"),
      button("End scene", () => endDialog(scene), "quiet")));
}

function ending(scene) {
  const score = Object.entries(scene.score).map(([name, points]) => `${name} ${points}`).join(" · ");
  const winner = scene.winner in scene.sides ? `The ${scene.winner}` : scene.winner;
  return h("section.card.ending", { key: scene.id }, h("p.eyebrow", `The ${scene.type} is over`),
    h("h2", scene.winner ? `${winner} wins` : "No winner"), h("p.muted", [sentence(scene.ending), score].filter(Boolean).join(" · ")));
}

export function proposal({ entry, by, needs }) {
  const mine = [table.you.member, isHost() && "host"];
  const answers = rulesTable() || (needs.some((token) => mine.includes(token)) && (!mine.includes(by) || needs.includes(by)));
  return h(".notice.warn.row.spread", { key: entry },
    h("p.grow", table.entries.find((known) => known.entry === entry)?.text ?? `Proposal ${entry} awaits an answer.`),
    answers && h("button.primary", once(`accept ${entry}`), "Accept"),
    (answers || mine.includes(by)) && h("button", once(`decline ${entry}`), answers ? "Decline" : "Withdraw"));
}

function welcome() {
  const unclaimed = table.board.characters.filter((who) => !who.npc && !who.claimed);
  if (isHost() && table.board.characters.length < 2) {
    return card("Set the table", null, h("p.muted", "Make the characters yourself, or invite your players to make their own."),
      h(".row", button("New character", () => sheetDialog(), "primary"), button("Invite players", () => inviteDialog("invitation"))));
  }
  return table.you.role === "player" && table.you.plays.length === 0 && card("Who are you playing?", null,
    h(".row", unclaimed.map((who) => button(`Play ${who.name}`, () => claim(who), "", { key: who.id })),
      button("New character", () => sheetDialog(), "primary")));
}

function sceneSwitch(current) {
  const { scenes } = table.board;
  return scenes.length > 1 && h(".row.tight", { role: "group", "aria-label": "Running scenes" }, scenes.map((scene) =>
    button(`${sentence(scene.type)}: ${scene.members.slice(0, 2).join(", ")}`, () => { table.chosenScene = scene.id; redraw(); },
      "chip", { key: scene.id, "aria-pressed": scene === current })));
}

function nextSteps(scene) {
  return canSpeak() && controlled().length > 0 && card(scene ? "Meanwhile" : "What next?", null, h(".row",
    Object.keys(rulesOf().scenes).map((type, index) => button(`Start ${type}`, () => startDialog(type), !scene && !index ? "primary" : "")),
    button("Any roll", () => rollDialog()),
    canCorrect() && askable().length > 0 && button("Group check", askDialog),
    rulesTable() && button("Add enemies", () => sheetDialog(null, { npc: true }))));
}

export function sceneTab() {
  const scene = currentScene();
  const { ask, ended } = table.board;
  const latest = table.entries.findLast((entry) => entry.kind !== "assign" && (!scene || !entry.scene || entry.scene === scene.id));
  return [
    rulesTable() && approvals(),
    welcome(),
    sceneSwitch(scene),
    latest?.entry > 1 && h(".latest", { "aria-live": "polite" }, entryView(latest)),
    pastesChat() && chatPanel(),
    ask && card(`Asked to roll: ${ask.action}`, canCorrect() && h("button.quiet", once("end"), "Stop waiting"), awaitedRolls(ask.awaited)),
    scene ? running(scene) : ended.map(ending),
    !scene && !ended.length && !canSpeak() && h("p.lead", "No scene is running yet."),
    !pastesChat() && chatPanel(),
    nextSteps(scene),
  ];
}
