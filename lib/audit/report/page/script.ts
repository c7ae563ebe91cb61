/** The page's script. It only shows, hides and highlights existing elements. */
export const SCRIPT = String.raw`
const form = document.querySelector("form");
const resultCount = document.getElementById("result-count");
const steps = Array.from(document.querySelectorAll(".step"), (element) => ({
  element,
  text: element.textContent.toLowerCase(),
  outcomes: element.dataset.outcomes.split(" "),
  rules: Array.from(element.querySelectorAll(".rule.active"), (rule) => rule.textContent),
}));
const MAX_HIGHLIGHTS = 2000;

function applyFilters() {
  const { outcome, rule, search } = form.elements;
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const step of steps) {
    step.element.hidden = (outcome.value && !step.outcomes.includes(outcome.value)) ||
      (rule.value && !step.rules.includes(rule.value)) ||
      !terms.every((term) => step.text.includes(term));
  }
  for (const turn of document.querySelectorAll(".turn")) {
    turn.hidden = !turn.querySelector(".step:not([hidden])");
  }
  const shown = steps.filter((step) => !step.element.hidden).map((step) => step.element);
  document.getElementById("no-match").hidden = shown.length > 0;
  resultCount.textContent = resultCount.dataset.template
    .replace("{shown}", shown.length).replace("{total}", steps.length);
  removeHighlights();
  if (terms.length > 0) highlightTerms(shown, terms);
}

function removeHighlights() {
  for (const mark of document.querySelectorAll("mark")) {
    const parent = mark.parentNode;
    mark.replaceWith(mark.textContent);
    parent?.normalize();
  }
  for (const details of document.querySelectorAll("details.matched")) {
    details.open = false;
    details.classList.remove("matched");
  }
}

function highlightTerms(elements, terms) {
  const sources = terms.map((term) => term.replace(/[^\w\u0080-\uffff]/g, "\\$&"));
  const pattern = new RegExp("(" + sources.join("|") + ")", "i");
  let count = 0;
  for (const element of elements) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) if (pattern.test(walker.currentNode.data)) nodes.push(walker.currentNode);
    for (const node of nodes) {
      const details = node.parentElement.closest("pre")?.closest("details:not([open])");
      if (details) Object.assign(details, { open: true, className: "matched" });
      node.replaceWith(...node.data.split(pattern).map((part, index) =>
        index % 2 === 0 ? part : Object.assign(document.createElement("mark"), { textContent: part })
      ));
    }
    if ((count += nodes.length) > MAX_HIGHLIGHTS) return;
  }
}

function showOnlyRule(rule) {
  form.reset();
  form.elements.rule.value = rule;
  applyFilters();
}

form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
document.querySelector(".overview").addEventListener("click", () => showOnlyRule(""));
for (const bar of document.querySelectorAll(".bar")) {
  bar.addEventListener("click", () => {
    showOnlyRule(bar.value);
    form.scrollIntoView();
  });
}
// After Back, the browser restores the form's values without an input event.
for (const type of ["pageshow", "popstate"]) addEventListener(type, () => setTimeout(applyFilters));
applyFilters();
`;
