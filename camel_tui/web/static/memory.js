// What the browser remembers from one visit to the next. It may refuse to, and then it forgets.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Whoever then loses the page asks the host to free their seat.
  }
}
