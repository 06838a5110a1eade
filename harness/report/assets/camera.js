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

const toggleAim = () => aimCamera(camera.aim === "finding" ? "whole" : "finding");

/** Move the picture by so many CSS pixels. */
function pan(...by) {
  camera.centre = camera.centre.map((at, axis) => at - by[axis] / camera.zoom);
  aimCamera("");
}

/** Zoom, holding still the point at `offset` CSS pixels from the middle of a pane. */
function zoomBy(factor, offset = [0, 0]) {
  const before = camera.zoom;
  camera.zoom *= factor;
  aimCamera("");
  pan(...offset.map((distance) => distance * (1 - camera.zoom / before)));
}

function followPointer(panes) {
  const wheel = (event) => {
    const box = event.target.closest(".screen")?.getBoundingClientRect();
    if (!box) return;
    event.preventDefault();
    const offset = [event.x - box.x - box.width / 2, event.y - box.y - box.height / 2];
    zoomBy(2 ** (-event.deltaY / 300), offset);
  };
  let last = null;
  panes.addEventListener("wheel", wheel, { passive: false });
  panes.addEventListener("pointerdown", (event) => {
    if (event.button || !event.target.closest(".screen")) return;
    panes.setPointerCapture(event.pointerId);
    last = event;
  });
  panes.addEventListener("pointermove", (event) => {
    if (!last) return;
    pan(event.x - last.x, event.y - last.y);
    last = event;
  });
  panes.addEventListener("lostpointercapture", () => (last = null));
  new ResizeObserver(() => aimCamera()).observe(panes);
}
