// The first screen: its filters, and all that they narrow.

function showOverview() {
  showStates();
  showMatrix();
  fill(byId("groups"));
  showMoreGroups();
  showGallery();
  showTicks();
}

function showStates() {
  const choice = (state, attributes, ...content) => {
    const click = () => {
      filters.state = state;
      showOverview();
    };
    return toggleButton(filters.state === state, { click, ...attributes }, ...content);
  };
  const total = (cells) => html("span", { class: "quiet" }, figure(cells.length));
  const choices = Object.entries(STATES).map(([state, { label, hint }]) => {
    const cells = run.cells.filter((cell) => cell.state === state);
    return choice(state, { title: hint, disabled: !cells.length }, badge(state, label), total(cells));
  });
  refill(byId("states"), [choice("", {}, "All", total(run.cells)), ...choices]);
}

function applyFilters() {
  filters.code = byId("code").value;
  filters.words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  showOverview();
}

const isFiltered = () => Boolean(filters.state || filters.code || filters.words.length);

function setFilters({ state = "", code = "", text = "" }) {
  filters.state = state;
  byId("code").value = code;
  byId("search").value = text;
  applyFilters();
}

/** What concerns the run and no one cell. The filters leave it alone. */
function showRun() {
  const notices = (kind, texts) => texts.map((text) => html("p", { class: `notice ${kind}` }, withCode(text)));
  const list = (texts) => texts.length && html("ul", {}, texts.map((text) => html("li", {}, text)));
  document.title = `${run.verdict}: ${run.project}`;
  fill(byId("verdict"), badge(run.state, run.verdict));
  fill(byId("project"), run.project);
  fill(byId("tally"), run.tally);
  fill(byId("problems"), notices("failed", run.problems), notices("warned", run.allowances));
  fill(
    byId("notes"),
    run.not_checked.length && html("section", {}, html("h2", {}, "Not checked"), list(run.not_checked)),
    run.notes.length && html("section", {}, html("h2", {}, "Notes"), list(run.notes)),
  );
  const codes = [...new Set(run.groups.map((group) => group.code))].sort();
  byId("code").append(...codes.map((code) => html("option", {}, code)));
}
