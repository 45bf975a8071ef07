// The desert and the race, drawn to fit whatever room they get. Where that is narrow, the track
// is folded into two terraces.

import { fill, svg } from "./dom.js";
import { camelShape, shortened, signed } from "./pieces.js";
import { hopTime } from "./screen.js";

/** @typedef {{ x: number, y: number }} Spot */

const ROAD = 17;
const CAMEL = 41; // its height, and about its width
const RIDE = 23.2; // from a camel's feet to its rider's

/**
 * Where everything goes, in a box of so many pixels. Slot 0 is behind the start, and the last
 * slot is past the finish.
 * @param {Sent.Track} track
 * @param {{ width: number, height: number }} box
 */
function survey({ tiles, stacks }, box) {
  const rows = box.width > 540 && box.width > 2.7 * box.height ? 1 : 2;
  const columns = (tiles + 2) / rows;
  const zoom = Math.max(1, Math.min(box.width / columns / 40, box.height / (50 + 60 * rows)));
  const [width, height] = [box.width / zoom, box.height / zoom];
  const tile = width / columns;
  /** @param {number} number */
  const slot = (number) => Math.max(0, Math.min(tiles + 1, number));
  /** @param {number} number */
  const row = (number) => Math.floor(slot(number) / columns);
  const tallest = Array.from({ length: rows }, (_, wanted) => {
    const counts = stacks.map(([number, it]) => (row(number) === wanted ? it.length : 1));
    return CAMEL + RIDE * (Math.max(...counts) - 1);
  });
  const room = height - rows * (ROAD + 1);
  const scale = Math.min(0.84 * (tile / 40), 1.1, room / tallest.reduce((a, b) => a + b));
  // The upper terrace keeps to the middle, until a tall stack needs the room.
  const front = height - ROAD;
  const lowest = front - ROAD - scale * tallest[rows - 1];
  const back = Math.min(Math.max(height / 2, 1 + scale * tallest[0]), lowest);
  const roads = rows === 1 ? [front] : [back, front];
  /** @type {(number: number) => Spot} */
  const at = (number) => ({ x: ((slot(number) % columns) + 0.5) * tile, y: roads[row(number)] });
  return { width, height, tile, scale, horizon: roads[0] - (rows === 1 ? 13 : 6), at };
}

/** @type {(width: number, height: number, horizon: number) => import("./dom.js").Children} */
function desert(width, height, horizon) {
  /** @type {(x: number, size: number) => SVGElement[]} */
  const pyramid = (x, size) => [
    svg("path", { class: "lit", d: `M${x - size} ${horizon}l${size} ${-size}l${size} ${size}z` }),
    svg("path", { class: "shade", d: `M${x} ${horizon - size}l${size} ${size}h${-size * 0.7}z` }),
  ];
  /** @type {(name: string, y: number, rise: number) => SVGElement} */
  const dune = (name, y, rise) =>
    svg("path", {
      class: name,
      d: `M0 ${y}q${width / 4} ${-rise} ${width / 2} 0t${width / 2} 0V${height}H0z`,
    });
  const stars = Array.from({ length: width / 12 }, (_, n) =>
    svg("circle", {
      class: "star",
      cx: (n * 137.5 + 20) % width,
      cy: 4 + ((n * n * 7.3) % (horizon * 0.55)),
      r: n % 4 ? 0.5 : 0.9,
    }),
  );
  const sun = { cx: width * 0.88, cy: Math.max(20, horizon * 0.3) };
  return [
    svg("rect", { width, height: horizon + 1, fill: "url(#sky)" }),
    stars,
    svg("circle", { class: "halo", ...sun, r: 19 }),
    svg("circle", { class: "sun", ...sun, r: 12 }),
    pyramid(width * 0.52 + 62, Math.min(horizon * 0.5, 66)),
    pyramid(width * 0.52, Math.min(horizon * 0.74, 98)),
    dune("far-dune", horizon - 12, 18),
    dune("dune", horizon + 2, -12),
    dune("near-dune", horizon + (height - horizon) * 0.62, 26),
  ];
}

/**
 * @param {Spot} spot
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Children} children
 */
const placed = ({ x, y }, attributes, ...children) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, children);

/**
 * @param {number} tiles
 * @param {ReturnType<typeof survey>} layout
 */
function road(tiles, { at, tile, scale }) {
  const slab = () => svg("rect", { x: -tile / 2, width: tile + 0.3, height: ROAD });
  const numbered = Array.from({ length: tiles }, (_, n) =>
    placed(
      at(n + 1),
      { class: `tile ${n % 2 ? "even" : ""}`, "data-tile": n + 1 },
      svg("path", { class: "beam", d: `M${-tile / 2} 0v-34h${tile}v34z` }),
      slab(),
      svg("text", { y: 12.5 }, n + 1),
    ),
  );
  const checks = Array.from({ length: 7 }, (_, n) =>
    svg("rect", {
      class: "check",
      x: -tile / 2 + (n * tile) / 7,
      y: ((n % 2) * ROAD) / 2,
      width: tile / 7,
      height: ROAD / 2,
    }),
  );
  const sized = `scale(${scale * 0.8})`;
  return [
    placed(at(0), { class: "tile even" }, svg("use", { href: "#palm", transform: sized }), slab()),
    numbered,
    placed(
      at(tiles + 1),
      { class: "line" },
      svg("use", { href: "#flag", transform: `translate(${2 - tile / 2}) ${sized}` }),
      slab(),
      checks,
    ),
  ];
}

/** @type {(spot: Spot, side: number, owner: string | null, width: number) => SVGElement} */
const sign = (spot, side, owner, width) => {
  const atTheEdge = spot.x > width - 32 ? "last" : spot.x < 32 ? "first" : "";
  const x = { first: -spot.x + 2, last: width - spot.x - 2, "": 0 }[atTheEdge];
  return placed(
    spot,
    { class: `sign ${side > 0 ? "plus" : "minus"}` },
    svg("rect", { x: -14, y: -16, width: 28, height: 15, rx: 4 }),
    svg("text", { y: -4.5 }, signed(side)),
    svg("text", { class: `owner ${atTheEdge}`, x, y: -19 }, owner && shortened(owner)),
  );
};

/**
 * Drawn from the top down, so that no rider's legs cover a letter.
 * @param {readonly string[]} camels
 * @param {(colour: string, level: number) => SVGElement} draw
 */
const stacked = (camels, draw) => camels.map(draw).reverse();

/** @param {Sent.Track} track */
function inWords({ tiles, ranking, stacks, boosters }) {
  /** @param {number} tile */
  const place = (tile) => (tile < 1 || tile > tiles ? "Over the line" : `Tile ${tile}`);
  return [
    `The track. The order is ${ranking.join(", ")}`,
    ...stacks.map(([tile, it]) => `${place(tile)}: ${[...it].reverse().join(" on ")}`),
    ...boosters.map(
      ([tile, side, owner]) =>
        `Tile ${tile}: ${owner ? `${owner}'s` : "a"} ${signed(side)} booster`,
    ),
  ].join(". ");
}

/** A picture of the track, which draws itself again whenever its size changes. */
export class TrackPicture {
  /** @type {Sent.Track | null} */
  #track = null;
  /** @type {Map<string, Spot & { tile: number }>} where each camel was last drawn */
  #spots = new Map();
  /** @type {Map<string, { from: Spot, began: number }>} */
  #hops = new Map();
  /** @type {number | null} */
  #pointed = null;
  #picture = svg("svg", { "aria-hidden": true });
  #frame;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = fill(frame, this.#picture);
    new ResizeObserver(() => this.#draw()).observe(frame);
  }

  /** @param {Sent.Track} track */
  show(track) {
    this.#track = track;
    this.#frame.setAttribute("aria-label", inWords(track));
    this.#draw();
  }

  /**
   * Lights up one tile, or none.
   * @param {number | null} tile
   */
  pointAt(tile) {
    this.#pointed = tile;
    for (const it of this.#picture.querySelectorAll("[data-tile]")) {
      it.classList.toggle("pointed", Number(it.getAttribute("data-tile")) === tile);
    }
  }

  #draw() {
    const [track, box] = [this.#track, this.#frame.getBoundingClientRect()];
    if (!track || !box.width || !box.height) return;
    const layout = survey(track, box);
    const { width, height, horizon, scale, at } = layout;
    this.#picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(
      this.#picture,
      desert(width, height, horizon),
      road(track.tiles, layout),
      track.boosters.map(([tile, side, owner]) => sign(at(tile), side, owner, width)),
      track.stacks.map(([tile, camels]) =>
        stacked(camels, (colour, level) => {
          const backward = track.backward.includes(colour);
          const x = at(tile).x + (backward ? 5 : -5) * scale;
          const y = at(tile).y - level * RIDE * scale;
          return this.#runner(colour, backward, { tile, x, y }, scale);
        }),
      ),
    );
    this.pointAt(this.#pointed);
  }

  /**
   * A camel that has changed its tile hops there, and goes on hopping if it is drawn again.
   * @param {string} colour
   * @param {boolean} backward
   * @param {Spot & { tile: number }} to
   * @param {number} scale
   */
  #runner(colour, backward, to, scale) {
    const [last, now] = [this.#spots.get(colour), performance.now()];
    this.#spots.set(colour, to);
    if (last && last.tile !== to.tile) this.#hops.set(colour, { from: last, began: now });
    /** @type {(x: number, y: number) => { transform: string }} */
    const pose = (x, y) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });
    const element = svg("g", {}, camelShape(colour, backward));
    element.style.transform = pose(to.x, to.y).transform;
    const hop = this.#hops.get(colour);
    if (hop && now - hop.began < hopTime()) {
      const { x, y } = hop.from;
      const arc = Array.from({ length: 11 }, (_, n) =>
        pose(
          x + ((to.x - x) * n) / 10,
          y + ((to.y - y) * n) / 10 - 26 * Math.sin((Math.PI * n) / 10),
        ),
      );
      element.animate(arc, { duration: hopTime(), delay: hop.began - now, easing: "ease-in-out" });
    }
    return element;
  }
}

/** A caravan, for the page on which a seat is chosen. */
export function poster() {
  const stacks = [["purple"], ["yellow", "red", "blue"], ["green"]];
  return svg(
    "svg",
    { viewBox: "0 -110 264 300", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true },
    svg("rect", { class: "zenith", y: -110, width: 264, height: 111 }),
    desert(264, 190, 154),
    placed({ x: 30, y: 174 }, {}, svg("use", { href: "#palm", transform: "scale(1.4)" })),
    stacks.map((stack, n) =>
      stacked(stack, (colour, level) =>
        placed({ x: 76 + n * 58, y: 178 - level * RIDE }, {}, camelShape(colour)),
      ),
    ),
  );
}
