// The page that a first start shows. It says what is being compiled, and gives way to the room once that is open.

const EVERY_MS = 1000;

const awaited = /** @type {HTMLElement} */ (document.getElementById("awaited"));

/** @param {string} sentence */
function say(sentence) {
  if (awaited.textContent !== sentence) awaited.textContent = sentence;
}

async function look() {
  try {
    const health = await fetch("/healthz");
    if (health.ok) return location.reload();
    say((await health.json()).detail);
  } catch {
    say("The room does not answer. If it has been stopped, start it again.");
  }
  setTimeout(look, EVERY_MS);
}

setTimeout(look, EVERY_MS);
