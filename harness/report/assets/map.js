// A scan's map: a tree of screens by their shortest routes. Each lists its other ways out.

const FEW_SCREENS = 5;
const MANY_SCREENS = 14;
const EXITS_SHOWN = 3;

function showMap() {
  if (!run.map?.screens.length) return;
  const { screens, arrows, unexplored } = run.map;
  const unplaced = new Map(screens.map((screen) => [screen.scene, screen]));
  const trees = [];
  // The first screen leads to them all, but none may go missing if a route is not known.
  for (const screen of unplaced.values()) trees.push(treeFrom(screen, arrows, unplaced));
  const failing = screens.filter(({ scene }) => worstCell(scene)?.status === "failed").length;
  const size = screens.length <= FEW_SCREENS ? "few" : screens.length >= MANY_SCREENS ? "many" : "";
  fill(
    byId("map"),
    html(
      "summary",
      {},
      html("h2", {}, `Map of ${count(screens.length, "screen")}`),
      failing && badge("failed", `${figure(failing)} failing`),
    ),
    trees.map((tree) => html("div", { class: `tree ${size}` }, drawTree(tree))),
    unexplored.length && html("ul", { class: "unexplored quiet" }, unexplored.map((text) => html("li", {}, text))),
  );
}

/** A screen, with the branches that it takes out of `unplaced`, and the rest of its arrows. */
function treeFrom(screen, arrows, unplaced) {
  unplaced.delete(screen.scene);
  const own = arrows.filter(({ source }) => source === screen.scene);
  const branches = [];
  for (const { to, shortest } of own) {
    if (!shortest || !unplaced.has(to)) continue;
    const ways = own.filter((arrow) => arrow.to === to).sort((one, other) => other.shortest - one.shortest);
    branches.push({ ways, ...treeFrom(unplaced.get(to), arrows, unplaced) });
  }
  const exits = own.filter((arrow) => !branches.some(({ ways }) => ways.includes(arrow)));
  // Dead ends first, so that they fill rows together.
  branches.sort((one, other) => Math.sign(one.branches.length) - Math.sign(other.branches.length));
  return { screen, branches, exits };
}

/** The names of the first `most` of some arrows. Pointing at them shows the rest. */
function namesOf(arrows, most) {
  const names = arrows.map(({ name }) => name);
  const more = names.length > most ? ` +${names.length - most}` : "";
  return html("span", { title: names.join(", ") }, names.slice(0, most).join(", ") + more);
}

function drawTree({ screen, branches, exits }) {
  const branch = (tree) => html("li", {}, html("p", { class: "arrow" }, namesOf(tree.ways, 1)), drawTree(tree));
  const [only] = branches.length === 1 ? branches : [];
  const shape = !only ? "" : only.branches.length ? "lone" : "lone last";
  const list = branches.length && html("ul", { class: `branches ${shape}` }, branches.map(branch));
  return [drawMapScreen(screen, exits), list];
}

const worstCell = (scene) => mostUrgent(cellsByScene.get(scene) ?? []);

function drawMapScreen({ scene, picture, covered }, exits) {
  const cell = worstCell(scene);
  const failures = (cellsByScene.get(scene) ?? []).flatMap(({ groups }) => groups.filter(({ fails }) => fails));
  const codes = new Set(failures.map(({ code }) => code));
  return html(
    "div",
    { class: `place ${cell?.state ?? "unchecked"}`, "data-scene": scene },
    html(
      "a",
      { href: cell && linkTo(cell) },
      picture ? image(picture, scene) : html("span", { class: "blank" }, "No picture"),
      html("h3", {}, cell ? badge(cell.state, html("span", {}, breakable(scene))) : breakable(scene)),
    ),
    codes.size && html("p", { class: "faults" }, [...codes].join(", ")),
    !cell && html("p", { class: "quiet" }, covered ? "Has a scene; not checked here" : "Not checked"),
    listExits(exits),
  );
}

function listExits(exits) {
  const where = ({ does, to }) => (does === "opens" ? `→ ${to}` : does);
  const crashesFirst = (one, other) => (other.does === "crashes") - (one.does === "crashes");
  const lines = [...Map.groupBy(exits.toSorted(crashesFirst), where)].map(([words, alike]) =>
    html(
      "p",
      { class: `exit ${alike[0].does}` },
      html("b", {}, namesOf(alike, 3)),
      ` ${words}`,
    ),
  );
  if (lines.length <= EXITS_SHOWN) return lines;
  const rest = lines.splice(EXITS_SHOWN - 1);
  return [...lines, html("details", { class: "exit" }, html("summary", {}, `${rest.length} more`), rest)];
}
