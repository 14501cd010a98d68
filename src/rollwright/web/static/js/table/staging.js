// Starting a scene, and changing who is in it.

import { h, redraw, sentence } from "../dom.js";
import { button, field, form, optionField, prefixed, select, submit } from "../fields.js";
import { openDialog } from "../overlays.js";
import { character, controls, inForce, isOut, nameOf, pairs, plays, quoted, rulesOf, rulesTable, say, table, words } from "./state.js";

const free = () => table.board.characters.filter((who) => !who.scene && !(who.npc && isOut(who)));

/** A first guess at who takes part, so that the usual scene is one tap. */
function likelyGroups(kind) {
  const party = free().filter(({ id }) => table.board.party.includes(id)).map(({ id }) => id);
  const npcs = free().filter(({ npc }) => npc).map(({ id }) => id);
  if (kind.sides.length && rulesTable() && npcs.length) return [party, npcs];
  const first = free().length === 2 ? free().map(({ id }) => id) : rulesTable() ? [] : party.filter(plays).slice(0, 1);
  return kind.sides.length ? [first.slice(0, 1), first.slice(1)] : [first];
}

export function startDialog(type) {
  const kind = rulesOf().scenes[type];
  let groups = likelyGroups(kind);
  function toggle(id, side) {
    groups = groups.map((group, index) => (index === side && !group.includes(id) ? [...group, id] : group.filter((other) => other !== id)));
    redraw();
  }
  const usual = (option) => inForce({ ...option, name: `${type}.${option.name}` });
  async function send(data) {
    const typed = prefixed(data, "option ");
    for (const option of kind.options) if (typed[option.name] === String(usual(option))) delete typed[option.name];
    const reply = await say(words("start", quoted(type), groups.map((group) => quoted(...group.map(nameOf))).join(" vs "), pairs(typed)));
    if (reply.ok) table.chosenScene = reply.scene?.id;
    redraw();
  }
  const picker = (group, side) => h("fieldset.row.tight", h("legend", sentence(kind.sides[side] ?? "who takes part"), h("span.muted", " · tap in posting order")),
    free().map(({ id, name }) => button([group.includes(id) && h("b", { "aria-hidden": true }, group.indexOf(id) + 1), name],
      () => toggle(id, side), "chip", { key: id, "aria-pressed": group.includes(id) })));
  openDialog(`Start: ${type}`, () => form("stack", {}, send,
    kind.about && h("p.muted", kind.about),
    free().length < 2 && h("p.notice.warn", "A scene needs two characters who are not in one already. Make them under Sheets."),
    groups.map(picker),
    h(".fields.row", kind.options.map((option) => optionField(option, usual(option), { names: groups.flat().map(nameOf) }))),
    h(".row", submit(groups.flat().every(controls) ? "Start" : "Propose it"))));
}

export function joinDialog(scene) {
  const sides = Object.keys(scene.sides);
  openDialog("Bring someone in", () => free().length === 0 ? h("p", "Everyone is in a scene already. Make more characters under Sheets.")
    : form("stack", {}, ({ who, side }) => say(words("join", quoted(who), side && quoted(side))),
      h(".fields.row", field("Who", select("who", free().map(({ name }) => name))),
        sides.length > 0 && field("Side", select("side", [["", "Their usual side"], ...sides]))),
      h(".row", submit("Join"))));
}

export function orderDialog(scene) {
  const order = [...scene.present];
  function raise(index) {
    order.splice(index - 1, 2, order[index], order[index - 1]);
    redraw();
  }
  openDialog("Posting order", () => form("stack", {}, () => say(`order ${quoted(...order.filter(character).map(nameOf))}`),
    h("ol.list", order.map((id, index) => h("li.row.spread", { key: id }, `${index + 1}. ${nameOf(id)}`,
      button("Move up", () => raise(index), "quiet", { disabled: index === 0, "aria-label": `Move up ${nameOf(id)}` })))),
    h(".row", submit("Save the order"))));
}

export function endDialog(scene) {
  const sides = Object.keys(scene.sides);
  openDialog(`End the ${scene.type}`, () => table.board.ask ? h("p", "A roll has been asked for. Close that request first.")
    : form("stack", {}, ({ winner }) => say(words("end", winner && pairs({ winner }))),
      field("Winner", select("winner", [["", "Nobody"], ...(sides.length ? sides : scene.members)])),
      h(".row", submit("End it"))));
}
