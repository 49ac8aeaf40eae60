// What a click on the map means. Each tool only writes the words of a command; the table decides.
import { areaOf, squareName } from "dbu/geometry";

/** @import { Values } from "dbu/dom" */
/** @typedef {[name: string, label: string, kind: "text" | "number" | "checkbox" | string[][]]} Field */
/** @typedef {Turn & { grid: boolean, cast: string[], who: string, body?: Piece, token?: Token }} View */
/** @typedef {{ square: Square, from: Square | null, under: string }} Pointer `from` is where a drag began. */
/**
 * @typedef {object} Tool
 * @prop {string} hint
 * @prop {string} [gridless] The hint for a fight without a grid, where the places on the map mean nothing.
 * @prop {"token" | "body"} [needs] What must be selected: a character, or any piece.
 * @prop {boolean} [needsGrid]
 * @prop {boolean} [selects] A click on a piece selects it.
 * @prop {boolean} [once]
 * @prop {boolean} [drags]
 * @prop {(view: View) => Field[]} [fields]
 * @prop {(values: Values, at: View & Pointer) => Words | false | "" | 0} words
 */

/** @param {string} flag @param {string | false} value */
const option = (flag, value) => (value ? [flag, value] : []);
/** @param {string} name @param {string | boolean} on */
const flag = (name, on) => (on ? [name] : []);
/** @param {boolean} grid @returns {Field[]} */
const distance = (grid) => (grid ? [] : [["squares", "Squares", "number"]]);
const AREAS = [
  ["", "One target"],
  ["sphere", "Sphere"],
  ["cone", "Cone"],
  ["line", "Line"],
];
const MAGNITUDES = [
  ["", "Standard size"],
  ["minor", "Minor"],
  ["large", "Large"],
  ["huge", "Huge"],
  ["destructive", "Destructive"],
];
const MATERIALS = ["stone", "wood", "brick", "metal", "reinforced-metal", "katchin"].map((it) => [it, it]);

/** @type {Record<string, Tool>} */
export const TOOLS = {
  Move: {
    needs: "token",
    hint: "Click a Square to move there, or another piece to select it.",
    gridless: "Give the distance and click the ground to move, or click a piece to select it.",
    fields: ({ grid }) => [...distance(grid), ["boost", "Boost", "checkbox"]],
    selects: true,
    words: ({ boost, squares }, { who, square, grid }) =>
      (grid || squares) && ["move", who, grid ? squareName(square) : squares, ...flag("--boost", boost)],
  },
  Attack: {
    needs: "token",
    hint: "Click a target, or where to aim an area.",
    gridless: "Click a target.",
    fields: ({ token }) => [
      [
        "use",
        "With",
        [
          ["", "Physical"],
          ["--energy", "Energy"],
          ["--magic", "Magic"],
          ...(token?.techniques ?? []).map((it) => [`--use=${it}`, it]),
        ],
      ],
      ["area", "Area", AREAS],
      ["size", "Size", MAGNITUDES],
      ["wager", "Wager", "number"],
      ["knockback", "Knockback", "checkbox"],
    ],
    words: ({ use, area, size, wager, knockback }, { who, token, square, under, grid }) => {
      const technique = token?.techniques?.indexOf(use.slice("--use=".length)) ?? -1;
      const shape = grid && (area || token?.areas?.[technique]);
      const aim = shape ? [shape.startsWith("sphere") ? "--centre" : "--toward", squareName(square)] : [under];
      const given = [...flag(use, use), ...option("--area", area && size ? `${area}:${size}` : area)];
      return (
        (shape || (under && under !== who)) && [
          "attack",
          who,
          ...aim,
          ...given,
          ...option("--wager", wager),
          ...flag("--knockback", knockback),
        ]
      );
    },
  },
  Push: {
    needs: "body",
    hint: "Click how far they are pushed. They stop at whatever is in the way.",
    gridless: "Give the distance, then click what they hit, or the ground for nothing.",
    fields: ({ who, cast, acting, grid }) => {
      const others = [...new Set([...acting, ...cast])]
        .filter((name) => name !== who)
        .map((name) => [name, `by ${name}`]);
      const nobody = ["", "by nobody"];
      return [
        ...distance(grid),
        ["by", "By", acting.length && !acting.includes(who) ? [...others, nobody] : [nobody, ...others]],
        ["double", "Double damage", "checkbox"],
      ];
    },
    words: ({ by, double, squares }, { who, body, square, under, grid }) => {
      const how = [...option("--by", by), ...flag("--double", double)];
      if (!grid) return squares && ["push", who, squares, ...option("--into", under !== who && under), ...how];
      const [x, y] = body ? areaOf(body)[0] : square;
      const far = Math.max(Math.abs(square[0] - x), Math.abs(square[1] - y));
      return far && ["push", who, squareName(square), String(far), ...how];
    },
  },
  Place: {
    needs: "body",
    hint: "Click a Square to put them there, outside the rules.",
    needsGrid: true,
    selects: true,
    words: (_, { who, square }) => ["set", who, "at", squareName(square)],
  },
  "+ Character": {
    hint: "Give a name, then click a Square.",
    fields: () => [
      ["name", "Name", "text"],
      ["team", "Team", "text"],
      ["life", "Life", "number"],
      ["tier", "Tier", "number"],
      ["secret", "Secret", "checkbox"],
      ["hidden", "Hidden", "checkbox"],
    ],
    gridless: "Give a name, then click the ground.",
    once: true,
    words: ({ name, team, life, tier, secret, hidden }, { square, grid }) =>
      name && [
        "add",
        name,
        ...flag(squareName(square), grid),
        ...option("--team", team),
        ...option("--life", life),
        ...option("--tier", tier),
        ...flag("--secret", secret),
        ...flag("--hidden", hidden),
      ],
  },
  "+ Feature": {
    hint: "Give a name, then click a Square or drag over a block.",
    fields: () => [
      ["name", "Name", "text"],
      ["material", "Material", MATERIALS],
      ["height", "Height", "number"],
    ],
    gridless: "Give a name, then click the ground.",
    once: true,
    drags: true,
    words: ({ name, material, height }, { square, from, grid }) =>
      name && [
        "feature",
        name,
        ...flag(`${squareName(from ?? square)}:${squareName(square)}`, grid),
        "--material",
        material,
        ...option("--height", height),
      ],
  },
};

/** @param {Words} answer @returns {Tool} */
export const answering = (answer) => ({
  hint: "Click the Square.",
  words: (_, { square }) => [...answer, squareName(square)],
});
