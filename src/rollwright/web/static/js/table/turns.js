// The rolls that are awaited: one tap each, or one number for a die rolled in the game.

import { query } from "../api.js";
import { h, percent, redraw, sentence } from "../dom.js";
import { button, form, iconButton, input, select } from "../fields.js";
import { rollDialog, rollLine, statChoices } from "./roll-forms.js";
import { canCorrect, character, controls, fetched, mayReport, nameOf, once, quoted, rulesOf, rulesTable, sayAndSee, sayOnce, sceneOf, table } from "./state.js";

const MOST_CHANCES = 12;
// What each player has picked for their coming roll, over what the table remembers for them.
const picks = new Map();

function choiceFor(due) {
  const picked = picks.get(due.id) ?? {};
  const action = due.actions.includes(picked.action) ? picked.action : due.action;
  const habit = action === due.action ? due : {};
  const own = picked.action === action ? picked : {};
  const aimed = due.targets[action].includes(own.target) ? own.target : undefined;
  return { action, stat: own.stat || habit.stat, target: aimed ?? habit.target, aimed, dice: habit.dice, needs: !own.stat && habit.needs };
}

// A remembered target is left to the referee, who moves on to the next if it has just fallen.
function lineFor(due, more = {}) {
  const { action, stat, aimed } = choiceFor(due);
  return rollLine(due.name, { action, stat, target: aimed && nameOf(aimed), ...more });
}

async function roll(due, faces, speak = sayOnce) {
  const reply = await speak(lineFor(due, { faces }));
  if (reply.ok) picks.delete(due.id);
  return reply;
}

function chance(due) {
  const version = JSON.stringify([character(due.id), character(choiceFor(due).target), table.rules.version, table.board.items]);
  const odds = fetched(`odds${query({ of: lineFor(due) })}`, version)?.odds;
  const outcomes = Object.entries(odds?.outcomes ?? {}).filter(([, p]) => p > 0);
  if (outcomes.length) return outcomes.map(([name, p]) => h("span", h("b", percent(p)), ` ${name}`));
  const totals = Object.keys(odds?.totals ?? {}).map(Number);
  return totals.length > 0 && h("span", `${Math.min(...totals)} to ${Math.max(...totals)}, `, h("b", odds.mean.toFixed(1)), " on average");
}

function turnRow(due, index) {
  const who = character(due.id);
  const rules = rulesOf(sceneOf(who));
  const { action, stat, target, dice, needs } = choiceFor(due);
  const spec = rules.actions[action];
  const hasDice = Boolean(spec?.rolls_dice || spec?.follows);
  const targets = due.targets[action];
  const pick = (aspect) => ({ target: box }) => {
    picks.set(due.id, { ...(picks.get(due.id)?.action === action && aspect !== "action" ? picks.get(due.id) : { action }), [aspect]: box.value });
    redraw();
  };
  async function typed({ faces }, element) {
    if (!(await roll(due, faces, sayAndSee)).ok) return;
    element.reset();
    redraw(() => document.activeElement === document.body && document.querySelector(".turn input")?.focus());
  }
  return h("li.turn", { key: due.id, "aria-label": due.name },
    h("strong", due.name),
    h(".choices",
      due.actions.length > 1 && select("action", due.actions, { "aria-label": `${due.name}'s action`, value: action, onchange: pick("action") }),
      targets.length > 1 && spec?.targets === 1 && select("target", [...(target ? [] : [["", "Usual target"]]), ...targets.map((id) => [id, `→ ${nameOf(id)}`])], { "aria-label": `${due.name}'s target`, value: target ?? "", onchange: pick("target") }),
      spec?.uses_stat && select("stat", [...(stat ? [] : [["", needs ? "Choose…" : `${action === due.action ? "No" : "Usual"} ${rules.sheet.noun}`]]), ...statChoices(rules, who, spec, stat)],
        { "aria-label": `${due.name}'s ${rules.sheet.noun}`, value: stat ?? "", onchange: pick("stat") })),
    h(".go",
      mayReport(who) && hasDice && form("die", {}, typed, input("faces", {
        required: true, inputmode: /^\d*d\d+$/.test(dice) ? "numeric" : null, placeholder: dice ?? "die", enterkeyhint: "send",
        "aria-label": `${due.name}'s die from the game`, title: "A die rolled in the game: type it and press Enter",
      })),
      h("button.primary.roll", { "aria-disabled": table.rolling, "aria-label": `${sentence(action)}: roll for ${due.name}`, onclick: () => roll(due) }, sentence(action)),
      iconButton("more", `More for ${due.name}'s roll`, () => rollDialog(who, { action, stat, target }))),
    h(".chance", needs ? needs.split(" For example")[0] : index < MOST_CHANCES && hasDice && chance(due)));
}

function followUps(scene) {
  const offered = (scene?.follow_ups ?? []).filter(({ id, action }) => controls(id) && character(id).sheet?.[action]);
  return offered.map(({ id, action }) =>
    button(`${nameOf(id)}'s ${action}`, () => (table.board.report_dice ? rollDialog(character(id), { action }) : sayOnce(rollLine(nameOf(id), { action }))),
      "", { "aria-disabled": table.rolling }));
}

/** The rolls that a scene awaits, or without one those of the open ask. */
export function awaitedRolls(awaited, scene) {
  const dues = awaited.filter((due, index) => awaited.findIndex((other) => other.id === due.id) === index);
  const mine = dues.filter((due) => controls(due.id));
  const others = dues.filter((due) => !controls(due.id));
  const enemies = Object.values(scene?.sides ?? {})[1] ?? [];
  const enemiesDue = rulesTable() && dues.filter((due) => character(due.id).npc && enemies.includes(due.name)).length > 1;
  return [
    mine.length > 0 && h("ul.turns", mine.map(turnRow)),
    h(".row.waiting",
      enemiesDue && h("button.primary", { key: "enemies", ...once("enemies") }, "Roll for all enemies"),
      followUps(scene),
      others.length > 0 && h("span.muted", "Waiting for"),
      others.map((due) => h("span.tag.accent", { key: due.id }, due.name)),
      canCorrect() && others.map((due) => h("button.quiet", { key: due.id, ...once(`skip ${quoted(due.name)}`) }, `Skip ${due.name}`))),
    keypad(mine.filter((due) => mayReport(character(due.id))), scene?.id ?? "ask"),
  ];
}

const pad = { who: null, digits: "" };
const MOST_KEYS = 30;

function keypad(dues, key) {
  if (!dues.length) return null;
  const due = dues.find(({ id }) => id === pad.who) ?? dues[0];
  const [, count, sides] = choiceFor(due).dice?.match(/^(\d*)d(\d+)$/) ?? [];
  const [low, high] = [count || 1, (count || 1) * sides].map(Number);
  const set = (changes) => () => { Object.assign(pad, changes); redraw(); };
  const enter = async (faces) => (await roll(due, faces)).ok && set({ who: null, digits: "" })();
  const everyTotal = () => Array.from({ length: high - low + 1 }, (_, index) => String(low + index))
    .map((total) => button(total, () => enter(total), "", { "aria-disabled": table.rolling }));
  const digits = () => [
    [..."1234567890"].map((digit) => button(digit, set({ digits: pad.digits + digit }))),
    button("−", set({ digits: `${pad.digits} -` })), button("and", set({ digits: `${pad.digits} ` })), button("Clear", set({ digits: "" })),
    button(`Enter ${pad.digits}`, () => enter(pad.digits), "primary enter", { disabled: !pad.digits, "aria-disabled": table.rolling })];
  return h("details.keypad", { key, open: table.board.report_dice && rulesTable() }, h("summary", "Keypad for dice rolled in the game"),
    h(".row.tight", dues.map(({ id, name }) => button(name, set({ who: id, digits: "" }), "chip", { key: id, "aria-pressed": id === due.id }))),
    h(".keys", { role: "group", "aria-label": `${due.name} rolled` }, high - low < MOST_KEYS ? everyTotal() : digits()));
}
