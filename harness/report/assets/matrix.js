// The matrix: a row for each scene, and a mark for each cell.

function showMatrix() {
  const cells = shownCells();
  const devices = [...new Set(cells.map((cell) => cell.device))];
  const rows = [...Map.groupBy(cells, (cell) => cell.scene).values()];
  rows.sort((one, other) => urgency(mostUrgent(one)) - urgency(mostUrgent(other)));
  const heads = devices.map((device) => html("th", { scope: "col" }, html("span", { title: device }, device)));
  const table = html(
    "table",
    { "aria-label": "Scenes by devices" },
    html("thead", {}, html("tr", {}, html("td"), heads, html("td"))),
    html("tbody", {}, rows.map((row) => matrixRow(row, devices))),
  );
  fill(byId("matrix"), cells.length ? table : html("p", { class: "empty" }, "No cells to show."));
  // One stop for Tab; the arrows do the rest.
  byId("matrix").querySelector(".mark")?.setAttribute("tabindex", 0);
}

function matrixRow(cells, devices) {
  const onDevice = Map.groupBy(cells, (cell) => cell.device);
  const codes = new Set(cells.flatMap((cell) => cell.groups.map((group) => group.code)));
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, html("span", { title: cells[0].scene }, breakable(cells[0].scene))),
    devices.map((device) => html("td", {}, onDevice.get(device)?.map(mark))),
    html("td", { class: "quiet codes" }, [...codes].join(", ")),
  );
}

function mark(cell) {
  const { glyph, label } = STATES[cell.state];
  const codes = new Set(cell.findings.map((finding) => finding.code));
  const title = `${cell.scene} on ${cell.device} (${cell.orientation}): ${[...codes].join(", ") || label}`;
  const shape = cell.orientation === "landscape" ? "wide" : "tall";
  const attributes = { class: `mark ${cell.state} ${shape}`, href: linkTo(cell), tabindex: -1 };
  cell.mark = html("a", { ...attributes, title, "aria-label": title }, glyph);
  return cell.mark;
}

function moveInMatrix(across, down) {
  const from = document.activeElement;
  if (!from.matches(".mark")) return false;
  let row = from.closest("tr");
  const marks = [...row.querySelectorAll(".mark")];
  let to = across ? marks[marks.indexOf(from) + across] : null;
  while (down && !to && (row = down > 0 ? row.nextElementSibling : row.previousElementSibling)) {
    to = row.cells[from.closest("td").cellIndex].querySelector(".mark");
  }
  to?.focus();
}
