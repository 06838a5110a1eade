// One finding in words and figures, and the devices that have it. Cards and the viewer share these.

function describeFinding(finding, cell) {
  const { code, what, fix, output, leads = [] } = finding;
  const facts = Object.entries({ ...figuresOf(finding), Source: finding.source, Allowed: finding.reason })
    .filter(([, text]) => text)
    .map(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]);
  return [
    html("p", { class: "headline" }, what),
    fix && html("p", { class: "advice" }, withCode(fix)),
    facts.length && html("dl", {}, facts),
    leads.map((lead) => describeLead(cell, code, lead)),
    output && html("div", { class: "output" }, html("pre", {}, output)),
  ];
}

/** The harness's advice has its commands in backticks. */
const withCode = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));

function figuresOf({ hit_box, leads, required, found }) {
  const place = ([x, y, width, height]) => `(${x}, ${y}), ${width}×${height} design units`;
  if (hit_box) return { "Drawn at": place(hit_box.drawn), "Answers at": place(hit_box.answers) };
  return leads ? {} : { Required: required, Found: found };
}

const recordsPicture = ({ code }) => code === "picture-changed" || code.startsWith("baseline-");

function extent(group, cells) {
  const devices = count(new Set(cells.map((cell) => cell.device)).size, "device");
  if (cells.length === 1) return `On ${devices}`;
  if (!recordsPicture(group)) return `The same ${group.acceptable ? "change" : "problem"} on ${devices}`;
  // A reviewer who sees one picture should know whether it stands for them all.
  const pictures = byPicture(cells).length;
  const start = group.code === "picture-changed" ? "The same change on" : "On";
  return `${start} ${devices}, ${pictures === 1 ? "all one picture" : `in ${pictures} different pictures`}`;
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
