// The grid's filters. They are kept in the address, so that a view can be linked to.
const form = document.getElementById("filters");
const grid = document.getElementById("grid");
const columns = [...grid.tHead.rows[0].cells].slice(1);
const rows = [...grid.tBodies[0].rows];

function matches(id, query) {
  const words = query.toLowerCase().split(/[\s,]+/).filter(Boolean);
  return !words.length || words.some((word) => id.toLowerCase().includes(word));
}

function filter() {
  const chosen = new FormData(form);
  const verdict = chosen.get("verdict");
  const required = columns.map((column) => chosen.getAll("satisfies").includes(column.dataset.id));
  const shown = columns.map(
    ({ dataset }, place) =>
      required[place] || (matches(dataset.id, chosen.get("axioms")) && !(chosen.has("hard") && "easy" in dataset)),
  );
  for (const row of grid.rows) shown.forEach((is, place) => (row.cells[place + 1].hidden = !is));
  for (const row of rows) {
    const cells = [...row.cells].slice(1);
    const isAlgorithm = !("teaching" in row.dataset || cells[0].classList.contains("not-applicable"));
    for (const cell of cells) cell.classList.toggle("faint", Boolean(verdict) && !cell.classList.contains(verdict));
    row.hidden = !(
      matches(row.dataset.id, chosen.get("operators")) &&
      (isAlgorithm || !chosen.has("algorithms")) &&
      cells.every((cell, place) => !required[place] || cell.classList.contains("holds")) &&
      cells.some((cell) => !cell.hidden && !cell.classList.contains("faint"))
    );
  }
  const left = rows.filter((row) => !row.hidden).length;
  form.elements.count.value = `${left} of ${rows.length} operators, ${shown.filter(Boolean).length} of ${columns.length} axioms`;
  const view = new URLSearchParams([...chosen].filter(([, value]) => value));
  history.replaceState(null, "", view.size ? `#${view}` : location.pathname);
}

function restore() {
  const view = new URLSearchParams(location.hash.slice(1));
  for (const field of [...form.elements].filter((field) => field.name)) {
    if (field.type === "checkbox") field.checked = view.getAll(field.name).includes(field.value);
    else field.value = view.get(field.name) ?? "";
  }
  filter();
}

form.hidden = document.getElementById("required").hidden = false;
document.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => setTimeout(filter));
addEventListener("hashchange", restore);
restore();
