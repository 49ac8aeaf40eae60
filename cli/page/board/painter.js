// Paints shapes as SVG. It knows nothing of the game.

import { boxesPath, SQUARE } from "dbu/board/geometry";
import { svg } from "dbu/common/dom";
import { settings } from "dbu/common/film";

/** @import { Attributes, Child } from "dbu/common/dom" */
/** @typedef {(name: string) => Anchor | undefined} Anchors */
/** @typedef {{ origin: Pair, scale: number, line: Pair, anchors: Anchors }} Context What a shape inherits. */

const { symbols, textures } = settings.drawing;
let clips = 0;

/** The patterns and gradients that shapes refer to. The page needs them once. */
export const definitions = () =>
  svg(
    "defs",
    {},
    Object.entries(textures).map(([name, [stroke, width, path]]) =>
      svg(
        "pattern",
        { id: `texture-${name}`, width: SQUARE, height: SQUARE, patternUnits: "userSpaceOnUse" },
        paint([{ path, stroke, width }]),
      ),
    ),
    svg(
      "linearGradient",
      { id: "gloss", x2: 0, y2: 1 },
      ["#fff5", "#fff0", "#0003"].map((colour, n) => svg("stop", { offset: n / 2, "stop-color": colour })),
    ),
  );

/** @param {Shape[] | undefined} shapes @param {Anchors} anchors */
export const paint = (shapes = [], anchors = () => undefined) =>
  shapes.flatMap((shape) => place(shape, { origin: [0, 0], scale: 1, line: [0, 0], anchors }));

/** @param {Pair} from @param {Pair} by @returns {Pair} */
const moved = (from, by, times = 1) => [from[0] + by[0] * times, from[1] + by[1] * times];

/**
 * Places a shape. Returns nothing if a body that it is anchored to is not on the map.
 * @param {Shape} shape @param {Context} outer @returns {SVGElement[]}
 */
function place(shape, outer) {
  const { on, to, copies, reach = 1, along = 0, back = 0, at = [0, 0], scale = 1 } = shape;
  const body = on === undefined ? undefined : outer.anchors(on);
  /** @param {string | Pair[]} it */
  const spots = (it) => (typeof it === "string" ? (outer.anchors(it)?.spots ?? []) : it);
  const start = body ? body[shape.grounded ? "home" : "at"] : outer.origin;
  const ends = to?.map((it) => spots(typeof it === "string" ? it : [it])).find((it) => it.length);
  if ((on !== undefined && !body) || (to && !ends)) return [];
  const lines = ends?.map((end) => moved(end, start, -1)) ?? [outer.line];
  const [line] = lines.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const part = along * reach - (back * outer.scale) / (Math.hypot(...line) || 1);
  return (copies ? spots(copies) : [moved(moved(start, line, part), at, outer.scale)]).map((origin) => {
    const colour = shape.colour ?? body?.colour;
    const node = element({ ...shape, colour }, { ...outer, origin, line, scale: outer.scale * scale });
    // A ray is drawn whole and cut short by a dash, which an animation can change.
    if (reach !== 1) node.style.strokeDasharray = `${reach} 2`;
    // The transform has its own group, so that an animation turns or scales the shape about its origin.
    const [x, y] = moved(origin, outer.origin, -1).map((it) => it / outer.scale);
    return x || y || scale !== 1 ? svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, node) : node;
  });
}

/** @param {string} [colour] */
function ink(colour = "none") {
  if (colour === "current") return "currentColor";
  return colour === "none" || colour.startsWith("#") ? colour : `var(--${colour})`;
}

/** @param {Shape} shape @param {Context} context @returns {SVGElement} */
function element(shape, context) {
  const { path, boxes, ellipse, text, image, dots, round, texture } = shape;
  /** @type {Attributes} */
  const own = { class: shape.role, color: shape.colour, opacity: shape.opacity };
  for (const [name, value] of Object.entries(shape.data ?? {})) own[`data-${name}`] = value;
  const style = {
    fill: ink(shape.fill),
    stroke: ink(shape.stroke),
    "stroke-width": shape.width,
    "stroke-dasharray": dots && `0 ${dots}`,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  const look = { ...own, ...style };
  if (path) return svg("path", { ...look, d: path.map((it) => `M${it.join("L")}${shape.fill ? "z" : ""}`).join("") });
  if (ellipse) return svg("ellipse", { ...look, rx: ellipse[0], ry: ellipse[1] });
  if (text) return svg("text", { ...look, "font-size": shape.size, "font-weight": 800, "paint-order": "stroke" }, text);
  if (shape.ray) {
    return svg("path", {
      ...look,
      d: `M0 0L${context.line.map((it) => it / context.scale)}`,
      pathLength: dots ? null : 1,
    });
  }
  if (image) {
    const [href, [x, y, width, height]] = image;
    const crop = round && "clip-path: circle(50%) fill-box";
    return svg("image", { ...own, href, x, y, width, height, preserveAspectRatio: "none", style: crop });
  }
  if (boxes) {
    const filled = round
      ? boxes.map(([x, y, width, height]) => svg("rect", { x, y, width, height, rx: round }))
      : svg("path", { d: boxesPath(boxes) });
    return svg("g", look, filled, texture && (shape.drifts ? drifting : textured)(boxes, texture));
  }
  const inner = (shape.use ? symbols[shape.use] : shape.shapes) ?? [];
  return svg(
    "g",
    own,
    inner.map((it) => place(it, context)),
  );
}

/** @param {Box[]} boxes @param {string} texture */
const textured = (boxes, texture) => svg("path", { d: boxesPath(boxes), fill: `url(#texture-${texture})` });

/** The texture on a larger sheet, which the style sheet slides behind the boxes. @param {Box[]} boxes @param {string} texture @returns {Child} */
function drifting(boxes, texture) {
  const [id, margin] = [`clip-${clips++}`, 2 * SQUARE];
  /** @type {Box[]} */
  const sheet = boxes.map(([x, y, width, height]) => [x - margin, y - margin, width + 2 * margin, height + 2 * margin]);
  return [
    svg("clipPath", { id }, svg("path", { d: boxesPath(boxes) })),
    svg("g", { "clip-path": `url(#${id})` }, svg("g", { class: `drift ${texture}` }, textured(sheet, texture))),
  ];
}
