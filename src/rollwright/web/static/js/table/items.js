// The Items tab: the approval queue, the shop, and everyone's pouch.

import { TABLE } from "../api.js";
import { h, sentence } from "../dom.js";
import { button, card, checkbox, field, form, input, number, select, submit } from "../fields.js";
import { openDialog } from "../overlays.js";
import { statChoices } from "./roll-forms.js";
import { canCorrect, controlled, controls, once, pairs, quoted, rulesOf, say, sayOnce, table, words } from "./state.js";

const names = (people) => people.map(({ name }) => name);

export function approvals() {
  return table.board.characters.flatMap((who) => (who.requests ?? []).map((item, index) =>
    h(".notice.warn.row.spread", { key: `${who.id} ${index}` }, h("p.grow", `${who.name} asks to use ${item}.`),
      canCorrect() && [h("button.primary", once(`approve ${quoted(who.name, item)}`), "Approve"), h("button", once(`deny ${quoted(who.name, item)}`), "Deny")])));
}

function itemDialog(item = {}) {
  const rules = rulesOf();
  const send = ({ name, ...data }) => say(`item ${quoted(name)} ${pairs({
    bonus: data.bonus || 0, stat: data.stat, lasts: data.lasts, price: data.price || "none", volume: data.volume || 0,
    for: data.for, living: "living" in data, ...((data.heal || item.heal) && { heal: data.heal || 0 }) })}`);
  openDialog(item.name ?? "New item", () => form("stack", {}, send,
    field("Name", input("name", { required: true, maxlength: 64, value: item.name, readonly: Boolean(item.name), autofocus: true })),
    h(".fields.row",
      field("Bonus to a roll", number("bonus", { value: item.bonus })),
      field(sentence(rules.sheet.noun), select("stat", [["none", "Any"], ...statChoices(rules, null, null, item.stat)], { value: item.stat })),
      field("Lasts", select("lasts", [["roll", "One roll"], ["scene", "A scene"], ["always", "While held"]], { value: item.lasts })),
      field("Only for", select("for", [["any", "Any roll"], ...new Set([...Object.keys(rules.scenes), ...Object.keys(rules.actions)])], { value: item.for })),
      rules.tracks.some(({ key }) => key === "hp") && field("Heals", number("heal", { value: item.heal || null, min: 0 })),
      field("Price in coins", number("price", { value: item.price, min: 0, placeholder: "Not for sale" })),
      field("Volume in m³", number("volume", { value: item.volume || null, min: 0, step: "any" }))),
    checkbox("living", "A living creature", { checked: item.living }),
    h(".row", submit("Save"))));
}

function personDialog(title, label, people, lineFor) {
  openDialog(title, () => form("stack", {}, ({ who }) => say(lineFor(quoted(who))), field(label, select("who", names(people))), h(".row", submit(title))));
}

function buy(item) {
  const buyers = controlled().filter(({ npc }) => !npc);
  const lineFor = (who) => `${who} buy ${quoted(item.name)}`;
  buyers.length === 1 ? sayOnce(lineFor(quoted(buyers[0].name))) : personDialog(`Buy ${item.name}`, "Who buys it", buyers, lineFor);
}

const shopRow = (item) => h("li.row.spread", { key: item.name },
  h(".grow", h("strong", item.name), h("p.muted", item.text.slice(item.name.length + 2))),
  canCorrect() && [button("Edit", () => itemDialog(item), "quiet"),
    button("Give", () => personDialog(`Give ${item.name}`, "To", table.board.characters, (who) => `give ${who} ${quoted(item.name)}`), "quiet")],
  item.price != null && controlled().length > 0 && button("Buy", () => buy(item), "", { "aria-label": `Buy ${item.name}` }));

function addDialog(who) {
  const send = ({ item, count }) => say(canCorrect() ? words("give", quoted(who.name), count, quoted(item)) : words(quoted(who.name), "stow", count, quoted(item)));
  openDialog(`Into ${who.name}'s pouch`, () => form("stack", {}, send,
    h(".fields.row", field("Keepsake", input("item", { required: true, maxlength: 64, autofocus: true })), field("How many", number("count", { value: 1, min: 1 }))),
    h(".row", submit("Add"))));
}

function pouch(who) {
  const name = quoted(who.name);
  const others = table.board.characters.filter(({ id }) => id !== who.id);
  const row = ([item, count]) => h("li.row.tight", { key: item }, h("span.grow", item, count > 1 && h("span.muted", ` × ${count}`)),
    controls(who.id) && [
      table.board.items.some((known) => known.name === item && (known.lasts !== "always" || who.unapproved?.includes(item))) && h("button.quiet", { ...once(`${name} use ${quoted(item)}`), "aria-label": `Use ${item}` }, "Use"),
      button("Pass", () => personDialog(`Pass ${item}`, "To", others, (other) => `${name} give ${other} ${quoted(item)}`), "quiet"),
      h("button.quiet", once(`${name} drop ${quoted(item)}`), "Drop")]);
  return h("article.card.stack.tight", { key: who.id },
    h("header.row.spread", h("h3", who.name), h("span.tag", `${who.tracks.coins} coins`)),
    Object.keys(who.items).length ? h("ul.list", Object.entries(who.items).map(row)) : h("p.muted", "Empty."),
    controls(who.id) && h(".row.tight.last", button("Add something", () => addDialog(who), "quiet"), canCorrect() && button("Coins", () => coinsDialog(who), "quiet")));
}

function coinsDialog(who) {
  openDialog(`${who.name}'s coins`, () => form("stack", {}, ({ coins }) => say(`set ${quoted(who.name)} coins=${coins}`),
    field("Coins", number("coins", { value: who.tracks.coins, min: 0, required: true, autofocus: true })), h(".row", submit("Set"))));
}

export function itemsTab() {
  const { items, characters } = table.board;
  return [
    approvals(),
    card("Shop and items", canCorrect() && button("New item", () => itemDialog(), "primary"),
      items.length ? h("ul.list", items.map(shopRow)) : h("p.muted", "No items are defined yet. One with a price is for sale.")),
    h("header.row.spread", h("h2", "Pouches"), h("a.button", { href: `${TABLE}/pouches.csv` }, "Export")),
    h(".grid", characters.filter((who) => who.items && (!who.npc || Object.keys(who.items).length)).map(pouch)),
  ];
}
