// Characters and Features, as seen from above.
import { classes, svg } from "dbu/dom";
import { colourOf, materialOf, palette, shareOf } from "dbu/film";
import { box, footprint, middle, pathOf, SQUARE, squaresOf } from "dbu/geometry";
import { textured } from "dbu/terrain";

/** @param {Square} at @param {number} size */
export function place(at, size) {
  const [x, y] = middle(footprint(at, size));
  return `translate(${x}px,${y}px)`;
}

/** @param {number} x @param {number} y @param {string} text @param {string} fill */
function badge(x, y, text, fill) {
  const width = 7 + 5.5 * text.length;
  return [
    svg("rect", { x: x - width / 2, y: y - 6.5, width, height: 13, rx: 6.5, fill, stroke: "#fff" }),
    svg("text", { x, y, class: "badge" }, text),
  ];
}

/** @param {string} name @param {Token} it @param {boolean} acting */
export function token(name, it, acting) {
  const r = (it.size * SQUARE) / 2 - 4;
  const [life, lift] = [it.life?.join("/") ?? it.band, Math.min(it.level, 5) * 1.4];
  const ring = { class: "ring", r, pathLength: 1 };
  const attributes = {
    class: classes("token", it.status, it.kept, it.glows && "glows"),
    style: `transform:${place(it.at, it.size)}`,
    "data-name": name,
  };
  return svg(
    "g",
    attributes,
    svg("title", {}, [name, life, ...it.traits].join(" · ")),
    svg("circle", { r: r + 1, cx: 1 + lift, cy: 2 + lift, fill: "#0005" }),
    acting && svg("circle", { class: "halo", r: r + 4 }),
    svg("circle", { class: "body", r, fill: colourOf(it) }),
    svg("circle", { ...ring, stroke: "#22242b" }),
    svg("circle", { ...ring, stroke: palette.BANDS[it.band], "stroke-dasharray": `${shareOf(it)} 1` }),
    svg("text", { class: "tag", "font-size": r * 0.85 }, it.status === "defeated" ? "✕" : it.tag),
    svg("text", { class: "label", y: r + 5 }, name.length > 10 ? `${name.slice(0, 9)}…` : name),
    it.level > 0 && badge(r * 0.8, -r * 0.85, `↑${it.level}`, "#1669a8"),
    it.traits.length > 0 &&
      badge(
        -r * 0.85,
        -r * 0.85,
        it.traits
          .slice(0, 3)
          .map((trait) => [...trait][0])
          .join(""),
        "#6d3fb3",
      ),
  );
}

/** @param {Square[]} squares */
function outline(squares) {
  const own = new Set(squares.map(String));
  /** @param {Square} square */
  const sides = ([x, y]) => {
    const [left, top] = [(x - 1) * SQUARE, (y - 1) * SQUARE];
    const edges = [
      [[x, y - 1], `M${left} ${top}h${SQUARE}`],
      [[x, y + 1], `M${left} ${top + SQUARE}h${SQUARE}`],
      [[x - 1, y], `M${left} ${top}v${SQUARE}`],
      [[x + 1, y], `M${left + SQUARE} ${top}v${SQUARE}`],
    ];
    return edges.filter(([beside]) => !own.has(String(beside))).map(([, edge]) => edge);
  };
  return squares.flatMap(sides).join("");
}

/** @param {Square[]} squares @param {string} shape */
const inEach = (squares, shape) => squares.map(([x, y]) => `M${(x - 1) * SQUARE} ${(y - 1) * SQUARE}${shape}`).join("");
const CRACK = "m9 2l6 11l-5 7l10 6l2 12m-7-25l12 2l8-7m-15 18l12-3";
const RUBBLE = "m6 9l8-3l2 8l-7 2zm18-1l7 2l-2 6l-6-2zm-14 18l7-2l3 8l-9 1zm16-3l8 1l-1 8l-6-2z";

/** @param {string} name @param {Feature} it */
export function feature(name, it) {
  const [fill, texture] = materialOf(it);
  const [d, squares] = [pathOf(it.area), squaresOf(it.area)];
  if (!it.life) {
    return svg(
      "path",
      { class: "rubble", "data-name": name, d: inEach(squares, RUBBLE), fill },
      svg("title", {}, `${name}, destroyed`),
    );
  }
  const [[x, y], lift] = [middle(it.area[0]), 1.5 + Math.min(it.height, 6) * 0.8];
  const fits = name.length * 5 < box(it.area[0]).width + 16 && !name.includes("/");
  return svg(
    "g",
    { class: classes("feature", it.level && "overhead"), "data-name": name },
    svg("title", {}, `${name} · ${it.about}`),
    svg("path", { d, fill: "#0004", transform: `translate(${lift} ${lift})` }),
    svg("path", { d, fill }),
    textured(d, texture),
    svg("path", { class: "outline", d: outline(squares) }),
    it.life[0] < it.life[1] && svg("path", { class: "crack", d: inEach(squares, CRACK) }),
    fits && svg("text", { class: "label", x, y }, name),
  );
}
