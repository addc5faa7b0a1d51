/** Finds each point's label a place where it covers nothing else. */

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export const LABEL_HEIGHT = 14;
const MARK_RADIUS = 7;
const DISTANCES = [9, 18, 30, 44, 60];
/** Beside the point is clearest, then above or below it, then at a corner. */
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

export function placeLabels(points: Point[], widths: number[], bounds: Box): Box[] {
  const size = 2 * MARK_RADIUS;
  const taken = points.map(({ x, y }) => ({
    x: x - MARK_RADIUS,
    y: y - MARK_RADIUS,
    width: size,
    height: size,
  }));
  return points.map((point, at) => {
    const boxes = boxesAround(point, widths[at]);
    const inside = boxes.filter((box) => contains(bounds, box));
    const box = inside.find((each) => !taken.some((other) => overlap(each, other))) ?? boxes[0];
    taken.push(box);
    return box;
  });
}

function boxesAround({ x, y }: Point, width: number): Box[] {
  return DISTANCES.flatMap((distance) =>
    DIRECTIONS.map(([right, down]) => ({
      x: x + right * (distance + width / 2) - width / 2,
      y: y + down * (distance + LABEL_HEIGHT / 2) - LABEL_HEIGHT / 2,
      width,
      height: LABEL_HEIGHT,
    })),
  );
}

function overlap(first: Box, second: Box): boolean {
  return (
    first.x < second.x + second.width &&
    second.x < first.x + first.width &&
    first.y < second.y + second.height &&
    second.y < first.y + first.height
  );
}

function contains(outer: Box, inner: Box): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}
