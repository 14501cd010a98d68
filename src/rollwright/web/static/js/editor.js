// A whole rules file, with its mistakes, card and odds kept up to date while it is typed.

import { call, memory, TABLE, tableId } from "./api.js";
import { debounced, h, mount, redraw, served } from "./dom.js";
import { brand, button, card, chart, field, input, select } from "./fields.js";
import { newTableDialog } from "./new-table.js";
import { confirm, notify } from "./overlays.js";

const DRAFT = `draft ${tableId ?? "new"}`;
const PREVIEW = tableId ? `${TABLE}/rules/preview` : "/api/rules/preview";
const page = { source: "", inForce: null, options: {}, systems: [], problems: [], preview: null, checked: null, adopted: null };
let checking = false;

// One check at a time, and always one for the latest text.
async function check() {
  if (checking) return;
  checking = true;
  const source = page.source;
  const { ok, data } = await call("POST", PREVIEW, { rules: source, options: page.options });
  checking = false;
  Object.assign(page, { checked: source, problems: ok ? data.problems : [{ text: data.text }] });
  if (data.card) page.preview = data;
  redraw();
  if (source !== page.source) check();
}
const checkSoon = debounced(check, 300);

function edit(source) {
  Object.assign(page, { source, adopted: null });
  memory.set(DRAFT, source === page.inForce ? null : source);
  checkSoon();
  redraw();
}

function replace(source) {
  const untouched = !page.source || starts().some(([text]) => text === page.source);
  untouched ? edit(source) : confirm("Replace your draft?", "What you have typed here is lost.", "Replace it", () => edit(source));
}

function goTo(line) {
  const box = document.querySelector("textarea");
  const lines = page.source.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  box.scrollTop = (box.scrollHeight * (line - 4)) / lines.length;
}

function save() {
  const href = URL.createObjectURL(new Blob([page.source], { type: "application/toml" }));
  h("a", { href, download: "rules.toml" }).click();
  URL.revokeObjectURL(href);
}

async function adopt() {
  const source = page.source;
  const { ok, data } = await call("PUT", `${TABLE}/rules`, { rules: source });
  if (!ok) return notify(data.text);
  Object.assign(page, { inForce: source, adopted: data });
  memory.set(DRAFT, null);
  redraw();
}

/** Pairs of a text to begin from and its label. */
const starts = () => [
  [page.inForce, "The rules in force"], [page.starter, "A short new system"],
  ...page.systems.flatMap((system) => [[system.house_rules, `House rules for ${system.form.name}`], [system.source, `All of ${system.form.name}`]]),
].filter(([text]) => text);

function starters() {
  function onchange({ target }) {
    replace(starts()[target.value][0]);
    target.value = "";
  }
  return h(".row.fields",
    field("Start from", select("start", [["", "Choose…"], ...starts().map(([, label], index) => [index, label])], { onchange })),
    field("Or open a file", input("file", { type: "file", accept: ".toml,.txt", onchange: async ({ target }) => replace(await target.files[0].text()) })));
}

function verdict() {
  if (page.adopted) {
    return h(".notice.good", h("p", page.adopted.text, " Running scenes keep the rules that they began with."),
      h("ul", page.adopted.warnings.map((warning) => h("li", warning))));
  }
  if (!page.problems.length) return h("p.notice.good", page.checked === page.source ? "No mistakes found." : "Checking…");
  return h("ul.notice.bad.problems", page.problems.map(({ line, text }) =>
    h("li", line ? button(text, () => goTo(line), "link") : text)));
}

function view() {
  const unready = page.problems.length > 0 || page.checked !== page.source;
  const wrong = new Set(page.problems.map((problem) => problem.line));
  const numbers = page.source.split("\n").map((_, index) => `${wrong.has(index + 1) ? "● " : ""}${index + 1}`).join("\n");
  return [
    h("header.bar", brand(), h("h1.grow", "Rules editor"), tableId && h("a.button", { href: `/t/${tableId}` }, "Back to the table")),
    h("main.page.wide.halves",
      h("section.stack", starters(),
        h(".code", h("pre", { "aria-hidden": true }, numbers), h("textarea", {
          "aria-label": "Rules file", spellcheck: "false", autocapitalize: "off", wrap: "off", value: page.source,
          oninput: ({ target }) => edit(target.value), onscroll: ({ target }) => { target.previousSibling.scrollTop = target.scrollTop; },
        })),
        h("div", { role: "status" }, verdict()),
        h(".row",
          tableId ? button("Play by these rules", adopt, "primary", { disabled: unready || page.source === page.inForce })
            : button("Start a table with these rules", () => newTableDialog(page.source, page.preview.form), "primary", { disabled: unready }),
          button("Save as a file", save), h("a", { href: "/api/rules.schema.json" }, "JSON Schema"))),
      page.preview && h(".stack",
        page.problems.length > 0 && h("p.muted", "Showing the last version that had no mistakes."),
        card("Odds", null, chart(page.preview)),
        h("section.card", { "aria-label": "Rules card" }, served(page.preview.card)))),
  ];
}

const [systems, starter, table] = await Promise.all([call("GET", "/api/systems"), call("GET", "/api/starter"), tableId && call("GET", `${TABLE}/rules`)]);
Object.assign(page, { systems: systems.ok ? systems.data : [], starter: starter.data.source });
if (table?.ok) Object.assign(page, { inForce: table.data.source, options: table.data.options });
page.source = memory.get(DRAFT) ?? page.inForce ?? page.starter ?? "";
mount("app", view);
check();
