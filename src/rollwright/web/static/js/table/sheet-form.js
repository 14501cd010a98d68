// A sheet as a form made from the rules file, checked by the server's own build rules as it is filled in.

import { call, TABLE } from "../api.js";
import { debounced, h, redraw, sentence } from "../dom.js";
import { button, checkbox, field, form, input, number, prefixed, select, submit } from "../fields.js";
import { openDialog } from "../overlays.js";
import { canCorrect, pairs, quoted, rulesOf, say, table, words } from "./state.js";

// Phone keyboards often lack a minus sign.
function stepper(name, value) {
  const step = (by) => ({ target }) => {
    const box = target.parentNode.querySelector("input");
    box.value = Number(box.value || box.placeholder) + by;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return h(".stepper", button("−", step(-1), "", { tabindex: -1, "aria-label": `Lower ${name}` }),
    number(`value ${name}`, { value: value.current, placeholder: value.otherwise, "aria-label": name }),
    button("+", step(1), "", { tabindex: -1, "aria-label": `Raise ${name}` }));
}

function statField({ name, aliases = [], uses = [], about, levels = {}, default: otherwise = 0 }, current) {
  const hint = [aliases[0], about || uses.slice(0, 4).join(", ")].filter(Boolean).join(": ");
  const choices = Object.entries(levels).map(([word, points]) => [points, word]);
  return choices.length ? field(name, select(`value ${name}`, choices, { value: current ?? otherwise }), hint)
    : h(".field", { key: name }, h("span.label", name), stepper(name, { current, otherwise }), hint && h("small", hint));
}

export function sheetDialog(who, { npc = who?.npc ?? false } = {}) {
  const rules = rulesOf();
  const sheet = who?.sheet ?? {};
  const followUps = Object.keys(rules.actions).filter((name) => rules.actions[name].follows);
  const tracks = rules.tracks.filter((track) => !track.list && (track.on_sheet || (npc && track.capped)) && !rules.stats.some(({ name }) => name === track.name));
  const listed = [...rules.choices, ...rules.stats, ...rules.tracks].map(({ name }) => name).concat(followUps);
  const offered = ({ levels, gm_only: gmOnly, ...choice }) =>
    ({ ...choice, levels: Object.fromEntries(Object.entries(levels).filter(([word]) => npc || !gmOnly.includes(word))) });
  const stats = [...rules.choices.map(offered), ...rules.stats, ...Object.keys(sheet).filter((name) => !listed.includes(name)).map((name) => ({ name }))];
  let verdict = null;
  let checks = 0;

  function valuesOf(data) {
    const values = prefixed(data, "value ");
    // A box that has been emptied goes back to the default.
    for (const stat of stats) if (stat.name in sheet) values[stat.name] ??= stat.default ?? 0;
    for (const name of followUps) if (sheet[name]) values[name] ??= false;
    if (data.extra?.trim()) values[data.extra.trim()] = data.points || 0;
    return values;
  }
  async function check() {
    const element = document.querySelector("form.sheet");
    if (!element) return;
    const data = Object.fromEntries(new FormData(element));
    const own = (checks += 1);
    const answer = await call("POST", `${TABLE}/sheet-check`, { name: data.name, values: valuesOf(data), npc });
    if (answer.ok && own === checks) verdict = answer.data;
    redraw();
  }
  async function save(data) {
    const name = who?.name ?? data.name.trim();
    const taken = table.board.characters.some((other) => other.name.toLowerCase() === name.toLowerCase());
    if (!who && taken && !(data.count > 1)) {
      verdict = { faults: [`There is already a character called ${name}. Choose another name, or edit theirs.`], derived: {} };
      return redraw();
    }
    const renamed = who && data.name.trim() !== name;
    const changed = Object.fromEntries(Object.entries(valuesOf(data)).filter(([key, value]) => String(sheet[key]) !== String(value)));
    const line = words(data.force && "force", npc ? "npc" : "sheet", quoted(name), data.count > 1 && `x${data.count}`, pairs(changed));
    if (renamed && !pairs(changed)) return say(`rename ${quoted(name, data.name)}`);
    if ((await say(line, { stay: renamed })).ok && renamed) await say(`rename ${quoted(name, data.name)}`);
  }

  const oninput = debounced(check, 150);
  openDialog(who ? `${who.name}'s sheet` : npc ? "Add enemies" : "New character", () => form("sheet.stack", { oninput }, save,
    h(".fields.row", field("Name", input("name", { required: true, maxlength: 64, value: who?.name, autofocus: !who })),
      npc && !who && field("How many", number("count", { value: 1, min: 1 }))),
    !npc && rules.sheet.about && h("p.muted", rules.sheet.about),
    h(".sheet-grid", stats.map((stat) => statField(stat, sheet[stat.name])),
      tracks.map(({ name, label }) => field(sentence(label), number(`value ${name}`, { value: sheet[name], placeholder: "By the rules" })))),
    rules.sheet.open && h(".fields.row", field(`Another ${rules.sheet.noun}`, input("extra", { maxlength: 64 })), field("Its points", number("points"))),
    !npc && followUps.map((name) => checkbox(`value ${name}`, `Has a ${name}`, { value: "true", checked: Boolean(sheet[name]) })),
    h("footer.verdict.stack.tight",
      h("div", { role: "status" }, verdict && (verdict.faults.length ? h("p.notice.warn", verdict.faults.join(" "))
        : h("p.notice.good", ["This sheet fits the rules.", ...Object.entries(verdict.derived).map(([name, value]) => `${sentence(name)}: ${value}.`)].join(" ")))),
      h(".row", submit("Save"), canCorrect() && verdict?.faults.length > 0 && checkbox("force", "Allow it anyway")))));
  redraw(check);
}
