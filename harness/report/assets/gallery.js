// Whole screens in miniature: the passing cells' gallery, and a group's distinct pictures.

// Later scenes fill as they are unfolded: thousands of pictures would make each key in the filter slow.
const OPEN_SCENES = 20;

/** A cell's whole screen, as a player sees it. The browser loads it when it comes into view. */
function miniature(cell) {
  const { layout, pictures } = cell;
  const [width, height] = layout.size;
  const [x, y, across, down] = pictures.frame ? screenBox(cell) : pictures.area;
  const picture = image(pictures.frame ?? pictures.actual, cell.id);
  const shares = { left: x / width, top: y / height, width: across / width, height: down / height };
  for (const [side, share] of Object.entries(shares)) picture.style[side] = `${100 * share}%`;
  const glass = html("div", { class: "picture", style: `--shape: ${width / height}` }, picture);
  glass.style.backgroundColor = pictures.bars ?? "";
  return glass;
}

/** A row of miniatures, one for each list of cells that are `alike`. */
function shelf(alike, group) {
  const item = ([cell, ...others]) => {
    const more = others.length ? ` +${others.length}` : "";
    const attributes = { href: linkTo(cell, group), title: [cell, ...others].map(screenName).join(", ") };
    return html("li", {}, html("a", attributes, miniature(cell), html("p", {}, screenName(cell) + more)));
  };
  return html("ul", { class: "shelf" }, alike.map(item));
}

/** `cells` in lists that have the very same picture. */
const byPicture = (cells) => [...Map.groupBy(cells, (cell) => cell.pictures?.actual).values()];

/** Failing cells have their pictures on their cards. */
function showGallery() {
  const cells = shownCells().filter((cell) => cell.status === "passed" && cell.pictures);
  const scene = ([name, own], at) => {
    const summary = html("summary", {}, html("h2", {}, name), badge("passed", `${count(own.length, "cell")} passed`));
    const toggle = () => card.children.length > 1 || card.append(shelf(own.map((cell) => [cell])));
    const card = html("details", { class: "card", open: at < OPEN_SCENES, toggle }, summary);
    if (card.open) toggle();
    return card;
  };
  fill(byId("gallery"), [...Map.groupBy(cells, (cell) => cell.scene)].map(scene));
}
