// Naming a table and settling its unclear rules.

import { call } from "./api.js";
import { h } from "./dom.js";
import { field, form, input, optionField, prefixed, submit } from "./fields.js";
import { notify, openDialog } from "./overlays.js";

export function enter({ ok, data }) {
  ok ? location.assign(`/t/${data.id}#key=${data.key}`) : notify(data.text);
}

/** `source` is a bundled system's name, or a whole rules file. */
export function newTableDialog(source, rules) {
  const create = async (data) =>
    enter(await call("POST", "/api/tables", { name: data.name, rules: source, options: prefixed(data, "option ") }));
  openDialog(`A new table of ${rules.name}`, () => form("stack", {}, create,
    field("Name of the table", input("name", { required: true, maxlength: 64, autofocus: true, placeholder: "Thursday nights" })),
    rules.options.filter((option) => option.ask).map((option) => optionField(option, undefined, { asking: true })),
    h("p.muted", "You can change these later, under Rules."),
    h(".row", submit("Start playing"))));
}
