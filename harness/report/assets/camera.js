// Zooming and panning. Every pane looks through this one camera, so they never drift apart.

const MOST_ZOOM = 64;

// `aim` is "whole" or "finding" while the camera follows one, and "" once it is moved by hand.
const camera = { aim: "whole", whole: null, centre: [0, 0], zoom: 1, cell: null, finding: null };

const screens = () => [...byId("panes").querySelectorAll(".screen")];

function aimCamera(aim = camera.aim) {
  camera.aim = aim;
  if (!screens().length) return;
  const { cell, finding } = camera;
  const { width, height } = screens()[0].getBoundingClientRect();
  if (!width || !height) return;
  const fit = (box) => Math.min(width / box[2], height / box[3]) * 0.95;
  if (aim) {
    const box = (aim === "finding" && findingBox(cell, finding)) || camera.whole;
    camera.centre = [box[0] + box[2] / 2, box[1] + box[3] / 2];
    camera.zoom = fit(box);
  }
  camera.zoom = clamp(camera.zoom, fit(screenBox(cell)) / 4, MOST_ZOOM);
  const [across, down] = [width / camera.zoom, height / camera.zoom];
  const view = [camera.centre[0] - across / 2, camera.centre[1] - down / 2, across, down];
  for (const screen of screens()) look(screen, cell, view, camera.zoom);
  byId("zoom-fit").textContent = `${Math.round(camera.zoom * 100)}%`;
  byId("zoom-finding").setAttribute("aria-pressed", aim === "finding");
}

/** Turn to another cell. What was zoomed to by hand stays in view, if the scene is the same. */
function turnCamera(cell, finding) {
  const [from, to] = [camera.cell?.layout, cell.layout];
  if (!camera.aim && from && to && camera.cell.scene === cell.scene) {
    const unit = ({ stage, design }) => stage[2] / design[0];
    camera.centre = toDevice(to, [...toDesign(from, camera.centre), 0, 0]).slice(0, 2);
    camera.zoom *= unit(from) / unit(to);
  } else camera.aim ||= "whole";
  Object.assign(camera, { cell, finding });
}

const toggleAim = () => aimCamera(camera.aim === "finding" ? "whole" : "finding");

/** Move the picture by so many CSS pixels. */
function pan(...by) {
  if (!screens().length) return byId("panes").querySelector(".filmstrip")?.scrollBy(-by[0], 0);
  camera.centre = camera.centre.map((at, axis) => at - by[axis] / camera.zoom);
  aimCamera("");
}

/** Zoom, holding still the point at `offset` CSS pixels from the middle of a pane. */
function zoomBy(factor, offset = [0, 0]) {
  if (!screens().length) return;
  const before = camera.zoom;
  camera.zoom *= factor;
  aimCamera("");
  pan(...offset.map((distance) => distance * (1 - camera.zoom / before)));
}

/** How far a pointer is from the middle of the pane that it is over, or else of the first. */
function offsetInPane({ x, y }) {
  const boxes = screens().map((screen) => screen.getBoundingClientRect());
  const box = boxes.find((b) => b.left <= x && x < b.right && b.top <= y && y < b.bottom) ?? boxes[0];
  return [x - box.x - box.width / 2, y - box.y - box.height / 2];
}

/** The wheel zooms, one pointer pans, and two fingers pinch. */
function followPointer(panes) {
  const wheel = (event) => {
    if (!event.target.closest(".screen")) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / 300), offsetInPane(event));
  };
  const held = new Map();
  const apart = (one, other) => Math.max(1, Math.hypot(one.x - other.x, one.y - other.y));
  panes.addEventListener("wheel", wheel, { passive: false });
  panes.addEventListener("pointerdown", (event) => {
    if (event.button || !event.target.closest(".screen")) return;
    if (event.pointerType !== "touch") panes.setPointerCapture(event.pointerId); // A finger has it already.
    held.set(event.pointerId, event);
  });
  panes.addEventListener("pointermove", (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    const other = [...held.values()].find((pointer) => pointer !== last);
    held.set(event.pointerId, event);
    pan((event.x - last.x) / held.size, (event.y - last.y) / held.size);
    if (!other) return;
    const between = { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 };
    zoomBy(apart(event, other) / apart(last, other), offsetInPane(between));
  });
  for (const end of ["pointerup", "pointercancel"]) {
    panes.addEventListener(end, (event) => held.delete(event.pointerId));
  }
  new ResizeObserver(() => aimCamera()).observe(panes);
}
