// A card for each group, and moving among the cards by keyboard.

const CARDS_AT_ONCE = 25;
const THUMBNAIL = [184, 156];

function showMoreGroups() {
  const groups = cardGroups().slice(byId("groups").children.length);
  byId("groups").append(...groups.slice(0, CARDS_AT_ONCE).map(groupCard));
  byId("more").hidden = groups.length <= CARDS_AT_ONCE;
  byId("more").textContent = `Show more (${count(groups.length - CARDS_AT_ONCE, "group")} left)`;
}

function groupCard(group) {
  const cells = shownIn(group);
  const cell = cells.find(({ pictures }) => pictures) ?? cells[0];
  const finding = findingOf(group, cell);
  const distinct = distinctPictures(group, cells);
  const box = group.acceptable && tickBox(cells, `Accept this change to ${cell.scene}`);
  const header = html(
    "header",
    {},
    html("h2", {}, html("a", { href: linkTo(cell, group) }, cell.scene)),
    badge(group.state, finding.code),
    box && html("label", { class: "button" }, box, "Accept"),
  );
  const story = [
    group.spread && html("p", { class: "spread" }, group.spread),
    describeFinding(finding, cell, group),
    otherWordings(group, cell, cells),
    consequences(group),
    stillFailing(group, cells),
    html("p", { class: "extent" }, extent(group, cells)),
    deviceChips(group, cells),
  ];
  // With no golden to compare, the shelf has all that there is to see.
  const hasOwnPictures = group.code === "picture-changed" && finding.leads;
  const pictured = cell.layout && !hasOwnPictures && (!distinct || group.code === "picture-changed");
  return html(
    "article",
    { class: `card group ${group.state}`, tabindex: -1, "data-group": group.index },
    html("div", { class: "story" }, header, story),
    pictured && thumbnails(group, cell, finding),
    distinct && band("Each different picture", true, shelf(distinct, group)),
    showsSteps(group, cell) && stepsBand(group, cell),
  );
}

const band = (title, open, content) => html("details", { class: "band", open }, html("summary", {}, title), content);

/** The filmstrip, folded away unless the fault lies in a step. */
function stepsBand(group, cell) {
  const filmed = filmedLike(cell);
  const strip = filmed && filmstrip(filmed, `${linkTo(cell, group)}&view=steps`);
  return strip && band(`Steps on ${screenName(filmed)}`, Boolean(stepFault(cell)), strip);
}

/** A group's cells by picture, if accepting it would record more than the one on its card. */
function distinctPictures(group, cells) {
  const alike = byPicture(cells.filter((cell) => cell.pictures));
  return recordsPicture(group) && alike.length > 1 ? alike : null;
}

/** The filmstrip goes with the fault that a step met, or else on the cell's first card. */
const showsSteps = (group, cell) => group === (stepFault(cell) ?? cell.groups[0]);

/** Devices may measure one problem differently. Whoever accepts it for them all should know. */
function otherWordings(group, first, cells) {
  const others = wordings(group, cells).filter((alike) => !alike.includes(first));
  const line = (alike) => `On ${alike.map(screenName).join(", ")}: ${findingOf(group, alike[0]).what}`;
  const lines = others.map((alike) => html("p", { class: "advice" }, line(alike)));
  if (group.code === "picture-changed" || !lines.length) return lines;
  const summary = html("summary", {}, `Those are the figures on ${screenName(first)}. Other devices differ`);
  return html("details", { class: "wordings" }, summary, lines);
}

/** The problems of other scenes that have this one as their cause. */
function consequences(cause) {
  const upset = run.groups.filter(({ follows }) => follows === cause);
  const item = (group) => {
    const [cell] = group.cells;
    const link = html("a", { href: linkTo(cell, group) }, html("b", {}, cell.scene), badge(group.state, group.code));
    return html("li", {}, link, html("span", { class: "quiet" }, findingOf(group, cell).what));
  };
  return upset.length && html("div", { class: "consequences" }, html("h3", {}, cause.followers), html("ul", {}, upset.map(item)));
}

/** Why accepting a group would not turn all of its `cells` green. */
function stillFailing(group, cells) {
  if (!group.acceptable) return null;
  const lacking = cells.filter((cell) => !cell.candidate);
  const left = cells.filter((cell) => cell.candidate && cell.state === "failed").length;
  const errors = lacking.flatMap(({ groups }) => groups.filter(({ state }) => state === "failed"));
  const why = [...new Set(errors.map(({ code }) => code))].join(", ") || "no picture was kept";
  return [
    lacking.length && `${lacking.map(screenName).join(", ")} cannot be accepted: ${why}.`,
    left && `${count(left, "cell")} would still fail, so "Tick all" leaves ${left > 1 ? "them" : "it"} out.`,
  ].map((text) => text && html("p", { class: "caution" }, text));
}

function thumbnails(group, cell, finding) {
  const compared = finding.code === "picture-changed" && cell.pictures?.expected;
  const roles = compared ? ["expected", "actual", "diff"].filter((role) => cell.pictures[role]) : ["frame"];
  const box = findingBox(cell, finding) ?? cell.pictures?.area ?? screenBox(cell);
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

/** Where the reader was on the overview when a cell was opened. */
const departure = { top: 0, from: null, fromMatrix: false, group: null };

function leaveOverview(group) {
  const from = document.activeElement;
  Object.assign(departure, { top: byId("overview").scrollTop, from, fromMatrix: from.matches(".mark"), group });
}

/** Put the reader back in the same place, unless they have moved on while a cell was open. */
function returnTo(cell, group) {
  const { top, from, fromMatrix } = departure;
  const overview = byId("overview");
  const focus = (element) => element.focus({ preventScroll: true });
  overview.scrollTop = top;
  focus(overview);
  if (fromMatrix) return cell.mark?.focus();
  const stayed = group === departure.group && overview.contains(from);
  if (stayed) return focus(from.closest(".group") ?? from);
  const own = [group, group?.follows].find((one) => cardGroups().includes(one));
  const card = () => byId("groups").querySelector(`[data-group="${own.index}"]`);
  while (own && !card()) showMoreGroups();
  if (own) focusCard(card());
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
