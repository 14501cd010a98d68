// The Rules tab: the table's options as a form, and the rules card.

import { call, TABLE, tableId } from "../api.js";
import { debounced, h, redraw, served } from "../dom.js";
import { card, chart, form, optionField, prefixed, submit } from "../fields.js";
import { notify } from "../overlays.js";
import { canCorrect, inForce, isHost, pairs, rulesOf, say, table } from "./state.js";

let preview = null;

const showPreview = debounced(async (options) => {
  const { version, source } = table.rules;
  const { data } = await call("POST", `${TABLE}/rules/preview`, { rules: source, options });
  preview = { ...data, version };
  redraw();
}, 250);

function optionsForm() {
  const { options } = rulesOf();
  async function save(data) {
    const typed = prefixed(data, "option ");
    const changed = options.filter((option) => typed[option.name] !== String(inForce(option))).map(({ name }) => [name, typed[name]]);
    if (!changed.length) return notify("Nothing is different yet.", "warn");
    const reply = await say(`option ${pairs(Object.fromEntries(changed))}`);
    if (reply.ok) notify(reply.text, "good");
  }
  const oninput = ({ currentTarget }) => isHost() && showPreview(prefixed(Object.fromEntries(new FormData(currentTarget)), "option "));
  return form("stack", { oninput }, save, h(".sheet-grid.roomy", options.map((option) => optionField(option, inForce(option)))), h(".row", submit("Save options")));
}

export function rulesTab() {
  if (isHost() && preview?.version !== table.rules.version) {
    preview = { version: table.rules.version };
    showPreview(table.board.options);
  }
  const current = isHost() ? preview : {};
  return [
    canCorrect() && card("Options", isHost() && h("a.button", { href: `/t/${tableId}/editor` }, "Edit the whole file"), optionsForm()),
    h("section.card", { "aria-label": "Rules card" }, served(current.card ?? table.rules.card)),
    current.chart && card("Odds", null, chart(current)),
  ];
}
