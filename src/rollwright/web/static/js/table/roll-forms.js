// Rolls with every choice laid out: any roll, an amendment, a group check.

import { h, redraw, sentence } from "../dom.js";
import { checkbox, field, form, input, number, prefixed, select, submit } from "../fields.js";
import { openDialog } from "../overlays.js";
import { canCorrect, character, controlled, currentScene, mayReport, nameOf, pairs, plays, quoted, rulesOf, say, sceneOf, table, words } from "./state.js";

function details({ action, target, stat, bonus, inputs = {}, faces }) {
  return words(action && quoted(action), target && quoted(target), stat && `with ${quoted(stat)}`,
    bonus && `${bonus < 0 ? "" : "+"}${Number(bonus)}`, pairs(inputs), faces && `rolled ${faces}`);
}

export const rollLine = (name, roll) => words(quoted(name), details(roll));

/** The stats that a character may roll an action with, those on their sheet first. */
export function statChoices(rules, who, action, current) {
  const sheet = who?.sheet ?? {};
  const known = rules.stats.map((stat) => stat.name);
  const own = Object.keys(sheet).filter((name) => known.includes(name) || !(rules.actions[name] || [...rules.tracks, ...rules.choices].some((part) => part.name === name)));
  const names = action?.stats.length ? action.stats : [...(rules.sheet.open ? own : []), ...known, ...rules.sheet.groups];
  return [...new Set([...names, current].filter(Boolean))].map((name) => [name, name in sheet ? `${name} (${sheet[name]})` : name]);
}

const usual = ["", "As usual"];

export function rollDialog(first, preset = {}) {
  const chosen = { who: (first ?? controlled().find(({ id }) => plays(id)) ?? controlled()[0]).id, action: preset.action };
  const choose = (aspect) => ({ target }) => { chosen[aspect] = target.value; redraw(); };
  openDialog("Roll", () => {
    const who = character(chosen.who) ?? first;
    const rules = rulesOf(sceneOf(who));
    const action = rules.actions[chosen.action] ? chosen.action : Object.keys(rules.actions)[0];
    const spec = rules.actions[action];
    const near = spec.target === "anyone" ? null : sceneOf(who)?.present;
    const targets = near?.map(nameOf) ?? table.board.characters.map(({ name }) => name);
    function send(data) {
      if (data.verb) return say(`plan ${rollLine(who.name, { action, target: data.target, stat: data.stat })}`);
      const line = rollLine(who.name, { ...data, inputs: prefixed(data, "input ") });
      return say(words(data.force && "force", data.secret && "secret", line) + (data.emote ? `: ${data.emote}` : ""));
    }
    return form("stack", {}, send,
      h(".fields.row",
        field("Who", select("who", controlled().map(({ id, name }) => [id, name]), { value: who.id, onchange: choose("who") })),
        field("Action", select("action", Object.keys(rules.actions), { value: action, onchange: choose("action") }))),
      spec.about && h("p.muted", spec.about),
      h(".fields.row", { key: action },
        spec.uses_stat && field(sentence(rules.sheet.noun), select("stat", [usual, ...statChoices(rules, who, spec)], { value: preset.stat })),
        spec.target !== "none" && field("Target", select("target", [usual, ...targets], { value: preset.target && nameOf(preset.target) })),
        !spec.follows && field("Bonus", number("bonus", { placeholder: "0" })),
        Object.entries(spec.inputs).map(([name, about]) => field(sentence(name), number(`input ${name}`), about)),
        mayReport(who) && field("Die from the game", input("faces", { placeholder: "Blank: we roll" }))),
      field("Emote", h("textarea", { name: "emote", rows: 2 })),
      h(".row", checkbox("secret", "In secret"), canCorrect() && checkbox("force", "Even if the rules refuse")),
      h(".row", submit("Roll"), !spec.follows && h("button", { name: "verb", value: "plan", title: "What a bare die from them will mean" }, "Only plan it")));
  });
}

export function amendDialog(entry) {
  const rules = rulesOf(table.board.scenes.find((scene) => scene.id === entry.scene));
  const rollers = [...new Set(entry.rolls.map((roll) => roll.who).filter(Boolean))];
  const same = ["", "As it was"];
  const send = (data) => say(words(`amend ${entry.entry}`, data.who && quoted(data.who), data.by && `by ${quoted(data.by)}`, details({
    ...data, action: data.action || (data.target && entry.rolls.find((roll) => !data.who || roll.who === data.who).action) })));
  openDialog(`Amend entry ${entry.entry}`, () => form("stack", {}, send,
    h("p.notice", entry.text),
    h(".fields.row",
      rollers.length > 1 && field("Whose roll", select("who", rollers)),
      field("The die showed", input("faces", { autofocus: true, placeholder: "As it was" })),
      field("Action", select("action", [same, ...Object.keys(rules.actions)])),
      field(sentence(rules.sheet.noun), select("stat", [same, ...statChoices(rules, table.board.characters.find(({ name }) => name === rollers[0]))])),
      field("Target", select("target", [same, ...table.board.characters.map(({ name }) => name)])),
      field("Bonus", number("bonus")),
      field("Really rolled by", select("by", [same, ...table.board.characters.map(({ name }) => name)]))),
    h("p.muted", "Later rolls are played again with their own dice. Nothing is rolled anew, and you are asked before any is voided."),
    h(".row", submit("Amend"))));
}

export const askable = () => Object.entries(rulesOf().actions).filter(([, action]) => action.free !== "never").map(([name]) => name);

export function askDialog() {
  const rules = rulesOf();
  const present = [...table.board.party, ...(currentScene()?.present ?? [])];
  const send = (data, element) => say(words(data.secret && "secret", "ask", quoted(data.action), data.stat && `with ${quoted(data.stat)}`,
    "from", quoted(...new FormData(element).getAll("from"))));
  openDialog("Ask for a roll", () => form("stack", {}, send,
    h(".fields.row", field("Action", select("action", askable())),
      field(sentence(rules.sheet.noun), select("stat", [["", "Their choice"], ...statChoices(rules)]))),
    h("fieldset.row", h("legend", "From"), table.board.characters.filter(({ id, npc }) => !npc || present.includes(id))
      .map(({ id, name }) => checkbox("from", name, { value: name, checked: table.board.party.includes(id) }))),
    checkbox("secret", "In secret: each sees only their own roll"),
    h(".row", submit("Ask"))));
}
