"use strict";
const { relations, senses, types } = JSON.parse(document.getElementById("data").textContent);
const pieces = document.querySelectorAll("main p > span");
const articles = [...document.querySelectorAll("article")];
const detail = document.getElementById("detail");
const welcome = [...detail.childNodes];
const filters = document.getElementById("filters");
const chosenDocument = filters.querySelector("select");
const floor = filters.querySelector("input[type=range]");
const CLASSES = { Temporal: "Time", Contingency: "Cause and condition", Comparison: "Comparison", Expansion: "Expansion", Other: "Other" };
const VERDICTS = { right: "✓ Right", wrong: "✗ Partly wrong", missed: "− Missed", spurious: "+ Not in gold" };
const ROLES = ["one", "two", null, "gold-one", "gold-two"];

relations.forEach(relation => { relation.marks = []; });
for (const mark of document.querySelectorAll("[data-relation]")) relations[mark.dataset.relation].marks.push(mark);
relations.forEach(relation => { relation.article = relation.marks[0].closest("article"); });

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const piecesOf = runs => runs.flatMap(([first, end]) => Array.from({ length: Math.max(end - first, 0) }, (_, i) => pieces[first + i]));

function wordsOf(runs) {
  const words = runs.map(run => piecesOf([run]).map(piece => piece.textContent).join("")).join(" … ");
  return words.length > 130 ? `${words.slice(0, 75)} … ${words.slice(-45)}` : words;
}

function explain(relation) {
  const [name, meaning] = senses[relation.sense];
  const [one, two, connective] = relation.spans;
  const signal = connective.length ? `: “${wordsOf(connective)}”` : relation.implied ? `; “${relation.implied}” would fit` : "";
  const sure = relation.confidence === null ? "" : ` · confidence ${Math.round(100 * relation.confidence)}%`;
  const lines = [
    element("h2", "", element("span", `connective ${relation.colour}`, name)),
    element("p", "", `${meaning} ${types[relation.type] ?? relation.type}${signal}.`),
    element("p", "", element("b", "one", "1"), wordsOf(one)),
    element("p", "", element("b", "two", "2"), wordsOf(two)),
    element("p", "small", `${relation.type} · ${relation.sense}${sure}`),
  ];
  if (relation.verdict) {
    const faults = relation.faults.length ? `: ${relation.faults.join(", ")}. Gold is underlined; its sense is ${relation.gold.join(" or ")}` : "";
    lines.splice(1, 0, element("p", "", `${VERDICTS[relation.verdict]}${faults}.`));
  }
  return lines;
}

let lit = null;
let pinned = null;

function paint(relation, on) {
  relation.marks.forEach(mark => mark.classList.toggle("active", on));
  relation.spans.forEach((runs, place) => {
    if (ROLES[place] && (place < 2 || relation.faults.length)) piecesOf(runs).forEach(piece => piece.classList.toggle(ROLES[place], on));
  });
}

function light(relation) {
  if (relation === lit) return;
  if (lit) paint(lit, false);
  lit = relation;
  if (lit) paint(lit, true);
  detail.replaceChildren(...(lit ? explain(lit) : welcome));
}

function relationAt(event) {
  const mark = event.target.closest("[data-relation]:not(.off)");
  return mark && relations[mark.dataset.relation];
}

const text = document.querySelector("main");
text.addEventListener("mouseover", event => light(relationAt(event) ?? pinned));
text.addEventListener("mouseleave", () => light(pinned));
text.addEventListener("focusin", event => light(pinned = relationAt(event)));
text.addEventListener("click", event => light(pinned = relationAt(event)));
document.addEventListener("keydown", event => { if (event.key === "Escape") light(pinned = null); });

// Each filter is a row with a box to tick, a bar and a count.
const rows = { sense: new Map(), type: new Map(), verdict: new Map() };

function addRow(key, value, name, colour = "") {
  const box = Object.assign(element("input", ""), { type: "checkbox", checked: true, value });
  const row = { box, bar: element("i", ""), count: element("output", ""), size: 0 };
  const label = element("label", colour, box, name, row.bar, row.count);
  label.title = value;
  rows[key].set(value, row);
  document.getElementById(key).append(label);
  document.getElementById(key).hidden = false;
}

const valuesOf = (key, among = relations) => [...new Set(among.map(relation => relation[key]))].sort();

for (const [colour, heading] of Object.entries(CLASSES)) {
  const own = valuesOf("sense", relations.filter(relation => relation.colour === colour));
  if (own.length) document.getElementById("sense").append(element("h3", "", element("span", `connective ${colour}`, heading)));
  for (const sense of own) {
    const shared = own.some(other => other !== sense && senses[other][0] === senses[sense][0]);
    addRow("sense", sense, shared ? sense.split(".").slice(1).join(", ") : senses[sense][0], colour);
  }
}
for (const type of valuesOf("type")) addRow("type", type, type);
for (const verdict of valuesOf("verdict").filter(Boolean)) addRow("verdict", verdict, VERDICTS[verdict]);
articles.forEach((article, number) => chosenDocument.add(new Option(article.querySelector("h1").textContent, number)));
document.getElementById("documents").hidden = articles.length < 2;

function applyFilters() {
  const only = articles[chosenDocument.value];
  articles.forEach(article => { article.hidden = Boolean(only) && article !== only; });
  const keys = Object.keys(rows).filter(key => rows[key].size);
  keys.forEach(key => rows[key].forEach(row => { row.size = 0; }));
  let shown = 0;
  for (const relation of relations) {
    const inScope = !relation.article.hidden && 100 * (relation.confidence ?? 1) >= Number(floor.value);
    const unticked = keys.filter(key => !rows[key].get(relation[key]).box.checked);
    for (const key of keys) if (inScope && unticked.every(other => other === key)) rows[key].get(relation[key]).size++;
    const off = !inScope || unticked.length > 0;
    shown += !off;
    if (off === Boolean(relation.off)) continue;
    relation.off = off;
    relation.marks.forEach(mark => mark.classList.toggle("off", off));
    relation.marks[0].tabIndex = off ? -1 : 0;
  }
  for (const key of keys) {
    const largest = Math.max(1, ...[...rows[key].values()].map(row => row.size));
    rows[key].forEach(row => { row.count.value = row.size; row.bar.style.width = `${100 * row.size / largest}%`; });
  }
  if (lit?.off) light(pinned = null);
  filters.querySelector("#confidence output").value = `${floor.value}%`;
  document.getElementById("count").textContent = `${shown} of ${relations.length} relations shown`;
}

filters.addEventListener("input", applyFilters);
filters.addEventListener("change", applyFilters);
filters.querySelector("legend button").addEventListener("click", () => {
  const boxes = [...rows.sense.values()].map(row => row.box);
  const all = boxes.every(box => box.checked);
  boxes.forEach(box => { box.checked = !all; });
  applyFilters();
});
applyFilters();
