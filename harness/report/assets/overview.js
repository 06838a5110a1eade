// The first screen: the filters, the matrix, and a card for each group.

const CARDS_AT_ONCE = 25;
const THUMBNAIL = [184, 156];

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
    html("th", { scope: "row" }, html("span", {}, cells[0].scene)),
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

function showMoreGroups() {
  const groups = shownGroups().slice(byId("groups").children.length);
  byId("groups").append(...groups.slice(0, CARDS_AT_ONCE).map(groupCard));
  byId("more").hidden = groups.length <= CARDS_AT_ONCE;
  byId("more").textContent = `Show more (${count(groups.length - CARDS_AT_ONCE, "group")} left)`;
}

function groupCard(group) {
  const cells = shownIn(group);
  const finding = findingOf(group, cells[0]);
  const distinct = distinctPictures(group, cells);
  const box = group.acceptable && tickBox(cells, `Accept this change to ${cells[0].scene}`);
  return html(
    "article",
    { class: `card group ${group.state}`, tabindex: -1, "data-group": group.index },
    html(
      "div",
      { class: "story" },
      html(
        "header",
        {},
        html("h2", {}, html("a", { href: linkTo(cells[0], group) }, cells[0].scene)),
        badge(group.state, finding.code),
        box && html("label", { class: "button" }, box, "Accept"),
      ),
      describeFinding(finding, cells[0]),
      stillFailing(group, cells),
      html("p", { class: "extent" }, extent(group, cells)),
      deviceChips(group, cells),
    ),
    cells[0].layout && !(distinct && group.code !== "picture-changed") && thumbnails(group, cells[0], finding),
    distinct && band("Each different picture", shelf(distinct, group)),
    showsSteps(group, cells[0]) &&
      band(`Steps on ${screenName(cells[0])}`, filmstrip(cells[0], `${linkTo(cells[0], group)}&view=steps`)),
  );
}

const band = (title, content) => html("section", { class: "band" }, html("h3", {}, title), content);

/** A group's cells by picture, if accepting it would record more than the one on its card. */
function distinctPictures(group, cells) {
  const alike = byPicture(cells.filter((cell) => cell.pictures));
  return recordsPicture(group) && alike.length > 1 ? alike : null;
}

const recordsPicture = ({ code }) => code === "picture-changed" || code.startsWith("baseline-");

/** The filmstrip goes with the fault that a step met, or else on the cell's first card. */
function showsSteps(group, cell) {
  const atStep = cell.groups.find(({ code }) => code === "step-failed");
  return stepStills(cell).length > 0 && group === (atStep ?? cell.groups[0]);
}

function stillFailing(group, cells) {
  const left = group.acceptable ? cells.filter((cell) => cell.state === "failed").length : 0;
  return left && html("p", { class: "caution" }, `${count(left, "cell")} would still fail, so "Tick all" leaves ${left > 1 ? "them" : "it"} out.`);
}

function extent(group, cells) {
  const devices = count(new Set(cells.map((cell) => cell.device)).size, "device");
  if (cells.length === 1) return `On ${devices}`;
  if (!recordsPicture(group)) return `The same ${group.acceptable ? "change" : "problem"} on ${devices}`;
  // A reviewer who sees one picture should know whether it stands for them all.
  const pictures = byPicture(cells).length;
  const start = group.code === "picture-changed" ? "The same change on" : "On";
  return `${start} ${devices}, ${pictures === 1 ? "all one picture" : `in ${pictures} different pictures`}`;
}

function describeFinding({ code, what, fix, required, found, source, reason, output, hit_box, leads = [] }, cell) {
  const place = ([x, y, width, height]) => `(${x}, ${y}), ${width}×${height} design units`;
  const figures = hit_box
    ? { "Drawn at": place(hit_box.drawn), "Answers at": place(hit_box.answers) }
    : !leads.length && { Required: required, Found: found };
  const facts = Object.entries({ ...figures, Source: source, Allowed: reason })
    .filter(([, text]) => text)
    .map(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]);
  return [
    html("p", { class: "headline" }, what),
    fix && html("p", { class: "advice" }, fix),
    facts.length && html("dl", {}, facts),
    leads.map((lead) => describeLead(cell, code, lead)),
    output && html("div", { class: "output" }, html("pre", {}, output)),
  ];
}

function deviceChips(group, cells, current) {
  const chip = (cell) =>
    html(
      "li",
      { "aria-current": cell === current && "true" },
      group?.acceptable && tickBox([cell], `Accept ${cell.id}`),
      html("a", { href: linkTo(cell, group) }, screenName(cell)),
    );
  return html("ul", { class: "chips" }, cells.map(chip));
}

function thumbnails(group, cell, finding) {
  const compared = finding.code === "picture-changed" && cell.pictures?.expected;
  const roles = compared ? ["expected", "actual", "diff"].filter((role) => cell.pictures[role]) : ["frame"];
  const box = findingBox(cell, finding) ?? screenBox(cell);
  const thumbnail = (role) => {
    const screen = drawScreen(cell, role, compared ? [] : overlaysFor(finding), finding);
    look(screen, cell, box, Math.min(THUMBNAIL[0] / box[2], THUMBNAIL[1] / box[3]));
    [screen.style.width, screen.style.height] = THUMBNAIL.map((side) => `${side}px`);
    return html("figure", {}, screen, html("figcaption", {}, compared ? role : screenName(cell)));
  };
  return html("a", { class: "thumbnails", href: linkTo(cell, group), tabindex: -1 }, roles.map(thumbnail));
}

const focusedCard = () => document.activeElement.closest(".group");

function moveInGroups(step) {
  const from = focusedCard();
  if (from && step > 0 && !from.nextElementSibling) showMoreGroups();
  const next = step > 0 ? from?.nextElementSibling : from?.previousElementSibling;
  focusCard(from ? next : byId("groups").firstElementChild);
}

function focusCard(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

/** Put the focus back where the reader was, which may have moved on while a cell was open. */
function returnTo(cell, group) {
  if (!group || !shownIn(group).length) return cell.mark?.focus();
  const card = () => byId("groups").querySelector(`[data-group="${group.index}"]`);
  while (!card()) showMoreGroups();
  focusCard(card());
}

function tickFocused() {
  const group = run.groups[focusedCard()?.dataset.group];
  if (group?.acceptable) tick(shownIn(group));
  else tick(candidates.filter((cell) => cell.mark === document.activeElement));
}

function openFocused() {
  if (!document.activeElement.matches(".group")) return false;
  focusedCard().querySelector("a").click();
}
