// The parts of forms.

import { h, sentence } from "./dom.js";

export const field = (label, control, hint) => h("label.field", h("span.label", label), control, hint && h("small", hint));
export const input = (name, props) => h("input", { name, autocomplete: "off", ...props });
export const number = (name, props) => input(name, { type: "number", step: 1, ...props });
export const button = (label, onclick, style = "", props = {}) => h("button", { type: "button", class: style, onclick, ...props }, label);
export const iconButton = (icon, label, onclick) => h(`button.icon.${icon}`, { type: "button", key: icon, "aria-label": label, title: label, onclick });
export const submit = (label, props = {}) => h("button.primary", { type: "submit", ...props }, label);
export const card = (title, tools, ...content) =>
  h("section.card.stack", { key: title }, h("header.row.spread", h("h2", title), tools && h(".row", tools)), content);

export const checkbox = (name, label, props = {}) =>
  h("label.check", { key: props.value ?? name }, h("input", { type: "checkbox", name, ...props }), h("span", label));

/** Each choice is a word, or a pair of a value and its label. */
export function select(name, choices, props = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const value = pairs.some(([known]) => String(known) === String(props.value)) ? String(props.value) : null;
  return h("select", { name, ...props, value }, pairs.map(([known, label]) => h("option", { key: known, value: String(known) }, label)));
}

/** `work` gets the fields by name. While it runs, the form is not sent again. */
export function form(style, props, work, ...children) {
  async function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    if (element.sending) return;
    element.sending = true;
    try {
      await work(Object.fromEntries(new FormData(element, event.submitter)), element);
    } finally {
      element.sending = false;
    }
  }
  return h(`form.${style}`, { ...props, onsubmit }, children);
}

/** The fields whose names start with `prefix`, without it, and without those left blank. */
export const prefixed = (data, prefix) => Object.fromEntries(Object.entries(data)
  .filter(([name, value]) => name.startsWith(prefix) && value !== "").map(([name, value]) => [name.slice(prefix.length), value]));

/** A rules file's option as a field named "option NAME". */
export function optionField(option, value = option.default, { asking = false, names = [] } = {}) {
  const name = `option ${option.name}`;
  const choices = typeof option.default === "boolean" ? [["true", "Yes"], ["false", "No"]]
    : [...option.choices, ...(option.or_name ? names : [])];
  const control = choices.length ? select(name, choices, { value })
    : typeof option.default === "number" ? number(name, { value, min: option.min, max: option.max, required: true })
    : input(name, { value });
  const title = option.name === "gm" ? "Game master" : sentence(option.name.replace(".", ": "));
  const rulings = option.rulings.map((ruling) => `Our ruling: ${ruling}`);
  return asking ? field(option.ask, control, rulings.join(" ")) : field(title, control, [option.about, ...rulings].join(" "));
}

export const brand = () => h("a.brand", { href: "/" }, h("img", { src: "/static/die.svg", alt: "" }), h("span", "Rollwright"));

export const chart = (preview) =>
  preview.chart ? h("img.chart", { src: preview.chart, alt: "The chance of each outcome, by modifier" }) : h("p.muted", preview.no_chart);
