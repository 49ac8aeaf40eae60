// The ground, and all that is painted over it.
import { html, svg } from "dbu/dom";
import { lookOf } from "dbu/film";
import { box, columnName, pathOf, SQUARE, span } from "dbu/geometry";

const TEXTURES = {
  grid: "M0 40V0H40",
  bricks: "M0 0H40M0 13H40M0 27H40M10 0v13M30 0v13M0 13v14M20 13v14M10 27v13M30 27v13",
  planks: "M0 0H40M0 10H40M0 20H40M0 30H40M12 0v10M30 10v10M6 20v10M24 30v10",
  rivets: "M3 3H37V37H3zM7 7h1M32 7h1M7 33h1M32 33h1",
  grain: "M6 8h2M23 5l1 1M32 17h2M14 21l1 1M5 33h2M26 31l2 1",
  cracks: "M2 14l9 4l5-6l8 10l7-2l7 8",
  waves: "M2 12q4-5 8 0t8 0M20 30q4-5 8 0t8 0",
  rain: "M12 3l-4 10M33 11l-4 10M20 26l-4 10",
  wind: "M3 12h18q5 0 4-4M14 30h20q5 0 4 4",
  flakes: "M8 9h3m-1.5-1.5v3M29 17h2M17 32h3m-1.5-1.5v3",
};
const PALE = ["waves", "rain", "wind", "flakes"];

export const textures = () =>
  svg(
    "defs",
    {},
    Object.entries(TEXTURES).map(([name, d]) =>
      svg(
        "pattern",
        { id: `texture-${name}`, width: SQUARE, height: SQUARE, patternUnits: "userSpaceOnUse" },
        svg("path", { d, class: name === "grid" ? name : `texture ${PALE.includes(name) ? "pale" : ""}` }),
      ),
    ),
  );

/** @param {string} d @param {string} name */
export const textured = (d, name) => name && svg("path", { d, fill: `url(#texture-${name})` });

/** @param {Patch} patch */
function painted(patch) {
  const [fill, opacity, texture] = lookOf(patch);
  const d = pathOf(patch.area);
  return svg("g", { "data-terrain": patch.name }, svg("path", { d, fill, opacity }), textured(d, texture));
}

/** @param {Ground} map @param {Picture} [picture] */
export function terrain(map, picture) {
  /** @param {boolean} ground */
  const layers = (ground) => map.terrain.filter((it) => (it.layer === "ground") === ground).map(painted);
  const whole = pathOf([map.bounds]);
  return [
    layers(true),
    picture && svg("image", { ...box(picture.area), href: picture.source, preserveAspectRatio: "none" }),
    layers(false),
    svg("path", { d: whole, class: "dimmer" }),
    map.grid && [textured(whole, "grid"), axes(map.bounds)],
  ];
}

/** @param {Block} bounds */
function axes([west, north, east, south]) {
  /** @param {number} x @param {number} y @param {string} text */
  const label = (x, y, text) => svg("text", { class: "axis", x: x * SQUARE, y: y * SQUARE }, text);
  return [
    span(west, east).map((x) => label(x - 0.5, north - 1.25, columnName(x))),
    span(north, south).map((y) => label(west - 1.28, y - 0.5, String(y))),
  ];
}

/** @param {Ground} map */
export const legend = (map) =>
  map.terrain.map((patch) => html("li", {}, html("i", { style: `background:${lookOf(patch)[0]}` }), patch.label));
