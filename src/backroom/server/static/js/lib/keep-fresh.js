/** For a page that has no stream of its own. */

/**
 * Looks again every so often while the page is seen, and whenever it comes back into view. A look that fails leaves
 * the page as it was.
 * @param {() => Promise<unknown>} look
 */
export function keepFresh(look, seconds = 15) {
  const lookIfSeen = () => document.hidden || look().catch(() => {});
  setInterval(lookIfSeen, seconds * 1000);
  document.addEventListener("visibilitychange", lookIfSeen);
}
