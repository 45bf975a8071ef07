// What kind of screen this is. The style sheets ask the same questions.

const large = matchMedia("(min-width: 700px) and (min-height: 500px)");
const still = matchMedia("(prefers-reduced-motion: reduce)");

const PAGE_TURN = 8000; // milliseconds

/** A tablet, a laptop or a television. */
export const isLarge = () => large.matches;

/** Whether this is a board for the whole room, which must work with nobody touching it. */
export const isBoard = () => isLarge() && document.body.classList.contains("watching");

/** How long a camel's hop takes, in milliseconds. */
export const hopTime = () => (still.matches ? 0 : 650);

let touched = 0;
for (const kind of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(kind, () => {
    touched = performance.now();
  });
}

/** Milliseconds since anybody touched the page, or since it was opened. */
export const idleTime = () => performance.now() - touched;

// On a board, whatever is too long for its place turns its own pages.
setInterval(() => {
  if (!isBoard() || idleTime() < PAGE_TURN) return;
  for (const it of document.querySelectorAll("#seats, dialog .scrolls")) {
    const atTheEnd = it.scrollTop + it.clientHeight > it.scrollHeight - 2;
    it.scrollTo({ top: atTheEnd ? 0 : it.scrollTop + it.clientHeight * 0.8, behavior: "smooth" });
  }
}, PAGE_TURN);
