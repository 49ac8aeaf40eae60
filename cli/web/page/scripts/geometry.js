// Squares as drawing units. A block is [west, north, east, south], with its edges included.

export const SQUARE = 40;

export const box = ([west, north, east, south]) => ({
  x: (west - 1) * SQUARE,
  y: (north - 1) * SQUARE,
  width: (east - west + 1) * SQUARE,
  height: (south - north + 1) * SQUARE,
});

export const footprint = ([x, y], size = 1) => [x, y, x + size - 1, y + size - 1];
export const areaOf = (body) => body.area ?? [footprint(body.at, body.size)];
export const holds = ([west, north, east, south], [x, y]) => west <= x && x <= east && north <= y && y <= south;

export function middle(block) {
  const { x, y, width, height } = box(block);
  return [x + width / 2, y + height / 2];
}

export const span = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);

export const squaresOf = (area) =>
  area.flatMap(([west, north, east, south]) => span(north, south).flatMap((y) => span(west, east).map((x) => [x, y])));

export const pathOf = (area) =>
  area
    .map(box)
    .map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`)
    .join("");

export function columnName(x) {
  if (x < 1) return String(x);
  const letter = (number) => String.fromCharCode(65 + number);
  return (x > 26 ? letter(Math.floor((x - 1) / 26) - 1) : "") + letter((x - 1) % 26);
}

export const squareName = ([x, y]) => (x > 0 && y > 0 ? `${columnName(x)}${y}` : `@${x},${y}`);
