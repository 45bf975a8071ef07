// The desert and the race. On a narrow screen the track is folded into two terraces.

import { byId, camelShape, fill, signed, svg } from "./pieces.js";

const TILE = 40;
const ROAD = 17;
const RIDE = 19.5; // from a camel's feet to its rider's
const SCALE = 0.84;
const HOP = 650; // milliseconds

const wide = matchMedia("(min-width: 600px)");
const still = matchMedia("(prefers-reduced-motion: reduce)");

let shown = null;
let spots = new Map(); // where each camel was last drawn
wide.addEventListener("change", () => {
  spots = new Map();
  if (shown) drawTrack(shown);
});

/** Where everything goes. Slot 0 is behind the start, and the last one is past the finish. */
function survey({ tiles, stacks }) {
  const columns = (tiles + 2) / (wide.matches ? 1 : 2);
  const slot = (tile) => Math.max(0, Math.min(tiles + 1, tile));
  const row = (tile) => Math.floor(slot(tile) / columns);
  const height = wide.matches ? 178 : 208;
  const headroom = (wanted) =>
    18 + RIDE * Math.max(1, ...stacks.map(([tile, it]) => (row(tile) === wanted ? it.length : 0)));
  // The upper terrace keeps to the middle, until a tall stack needs the room.
  const front = height - ROAD;
  const back = Math.min(Math.max(104, headroom(0)), front - ROAD - headroom(1));
  const roads = wide.matches ? [front] : [back, front];
  const at = (tile) => ({ x: ((slot(tile) % columns) + 0.5) * TILE, y: roads[row(tile)] });
  return { width: columns * TILE, height, roads, at };
}

function desert(width, height, horizon) {
  const pyramid = (x, size) => [
    svg("path", { class: "lit", d: `M${x - size} ${horizon}l${size} ${-size}l${size} ${size}z` }),
    svg("path", { class: "shade", d: `M${x} ${horizon - size}l${size} ${size}h${-size * 0.7}z` }),
  ];
  const dune = (name, y, rise) =>
    svg("path", {
      class: name,
      d: `M0 ${y}q${width / 4} ${-rise} ${width / 2} 0t${width / 2} 0V${height}H0z`,
    });
  const star = (_, n) =>
    svg("circle", {
      class: "star",
      cx: (n * 137.5 + 20) % width,
      cy: 4 + ((n * n * 7.3) % (horizon * 0.55)),
      r: n % 4 ? 0.5 : 0.9,
    });
  return [
    svg("rect", { width, height: horizon + 1, fill: "url(#sky)" }),
    Array.from({ length: width / 12 }, star),
    svg("circle", { class: "halo", cx: width * 0.88, cy: horizon * 0.3, r: 19 }),
    svg("circle", { class: "sun", cx: width * 0.88, cy: horizon * 0.3, r: 12 }),
    pyramid(width * 0.52 + 62, Math.min(horizon * 0.5, 66)),
    pyramid(width * 0.52, Math.min(horizon * 0.74, 98)),
    dune("far-dune", horizon - 12, 18),
    dune("dune", horizon + 2, -12),
    dune("near-dune", horizon + (height - horizon) * 0.62, 26),
  ];
}

const placed = ({ x, y }, attributes, ...children) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, children);

const slab = () => svg("rect", { x: -TILE / 2, width: TILE, height: ROAD });

function road(tiles, at) {
  const tile = (_, n) =>
    placed(
      at(n + 1),
      { class: `tile ${n % 2 ? "even" : ""}`, "data-tile": n + 1 },
      svg("path", { class: "beam", d: `M${-TILE / 2} 0v-34h${TILE}v34z` }),
      slab(),
      svg("text", { y: 12.5 }, n + 1),
    );
  const check = (_, n) =>
    svg("rect", {
      class: "check",
      x: -TILE / 2 + (n * TILE) / 7,
      y: ((n % 2) * ROAD) / 2,
      width: TILE / 7,
      height: ROAD / 2,
    });
  return [
    placed(at(0), { class: "tile even" }, svg("use", { href: "#palm" }), slab()),
    Array.from({ length: tiles }, tile),
    placed(
      at(tiles + 1),
      { class: "line" },
      svg("path", { class: "pole", d: "M-18 0v-52" }),
      svg("path", { class: "flag", d: "M-17-52q7-3 13 1t13 2q-6 7-13 7t-13 4z" }),
      slab(),
      Array.from({ length: 7 }, check),
    ),
  ];
}

const sign = (spot, side, owner = "") =>
  placed(
    spot,
    { class: `sign ${side > 0 ? "plus" : "minus"}` },
    svg("rect", { x: -15, y: -17, width: 30, height: 16, rx: 4 }),
    svg("text", { y: -5 }, signed(side)),
    svg("text", { class: "owner", y: -21 }, [...owner].slice(0, 7).join("")),
  );

function runner(colour, backward, to) {
  const from = spots.get(colour);
  spots.set(colour, to);
  const pose = (x, y) => ({ transform: `translate(${x}px, ${y}px) scale(${SCALE})` });
  const element = svg("g", {}, camelShape(colour, backward));
  element.style.transform = pose(to.x, to.y).transform;
  if (from && from.tile !== to.tile && !still.matches) {
    const arc = (_, n) =>
      pose(
        from.x + ((to.x - from.x) * n) / 10,
        from.y + ((to.y - from.y) * n) / 10 - 26 * Math.sin((Math.PI * n) / 10),
      );
    element.animate(Array.from({ length: 11 }, arc), { duration: HOP, easing: "ease-in-out" });
  }
  return element;
}

/** Drawn from the top down, so that no rider's legs cover a letter. */
const stacked = (camels, draw) => camels.map(draw).reverse();

function inWords({ track, players }) {
  const place = (tile) => (tile < 1 || tile > track.tiles ? "Over the line" : `Tile ${tile}`);
  return [
    `The track. The order is ${track.ranking.join(", ")}`,
    ...track.stacks.map(([tile, it]) => `${place(tile)}: ${[...it].reverse().join(" on ")}`),
    ...track.boosters.map(
      ([tile, side, seat]) => `Tile ${tile}: ${players[seat]?.name ?? "a"} ${signed(side)} booster`,
    ),
  ].join(". ");
}

export function drawTrack(table) {
  const { track, players } = (shown = table);
  const { width, height, roads, at } = survey(track);
  const picture = byId("track");
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  picture.setAttribute("aria-label", inWords(table));
  fill(
    picture,
    desert(width, height, wide.matches ? height - 30 : roads[0] - 6),
    road(track.tiles, at),
    track.boosters.map(([tile, side, seat]) => sign(at(tile), side, players[seat]?.name)),
    track.stacks.map(([tile, camels]) =>
      stacked(camels, (colour, level) => {
        const backward = track.backward.includes(colour);
        const { x, y } = at(tile);
        return runner(colour, backward, { tile, x: x + (backward ? 4 : -4), y: y - level * RIDE });
      }),
    ),
  );
}

/** Lights up one tile, or none. */
export function pointAt(tile) {
  for (const it of document.querySelectorAll("[data-tile]")) {
    it.classList.toggle("pointed", Number(it.dataset.tile) === tile);
  }
}

/** A caravan, for the page on which a seat is chosen. */
export function poster() {
  const stacks = [["purple"], ["yellow", "red", "blue"], ["green"]];
  return svg(
    "svg",
    { viewBox: "0 0 264 190", "aria-hidden": true },
    desert(264, 190, 154),
    placed({ x: 26, y: 174 }, {}, svg("use", { href: "#palm", transform: "scale(1.4)" })),
    stacks.map((stack, n) =>
      stacked(stack, (colour, level) =>
        placed({ x: 76 + n * 58, y: 178 - (level * RIDE) / SCALE }, {}, camelShape(colour)),
      ),
    ),
  );
}
