const WIDTH = 1280, HEIGHT = 720; // of the stage, which is then scaled to the window
const SMALLEST = 50; // percent of full size; a screen that needs less scrolls
const stage = document.getElementById("stage");
const screens = [...document.querySelectorAll(".screen")];
let current = 0;

function show(index) {
  current = Math.max(0, Math.min(screens.length - 1, index));
  document.activeElement.blur();
  screens.forEach((screen, i) => screen.classList.toggle("current", i === current));
  document.getElementById("counter").textContent = `${current + 1} / ${screens.length}`;
  history.replaceState(null, "", `#${current + 1}`); // a reload comes back to this screen
}

// Give a screen's type and pictures the largest size at which they fit.
function fit(room) {
  for (let size = 100; size >= SMALLEST; size -= 2) {
    room.style.setProperty("--size", size / 100);
    if (room.scrollHeight <= room.clientHeight && room.scrollWidth <= room.clientWidth) break;
  }
}

function scale() {
  stage.style.setProperty("--scale", Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
}

function usesKeys(element) {
  return element.matches("[role=slider], select, textarea, [contenteditable], input:not([type=checkbox])");
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") document.activeElement.blur();
  // A clicker sends these two, so no control may have them.
  const moves = { PageDown: current + 1, PageUp: current - 1 };
  if (!usesKeys(event.target)) {
    moves.ArrowRight = moves.ArrowDown = current + 1;
    moves.ArrowLeft = moves.ArrowUp = current - 1;
    moves.Home = 0;
    moves.End = screens.length - 1;
  }
  if (!(event.key in moves)) return;
  event.preventDefault();
  event.stopPropagation();
  show(moves[event.key]);
}

const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);

for (const room of document.querySelectorAll(".room")) {
  const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(room)));
  observer.observe(room.firstElementChild);
}
addEventListener("keydown", onKey, { capture: true });
addEventListener("focusin", (event) => stage.classList.toggle("keys-taken", usesKeys(event.target)));
addEventListener("focusout", () => stage.classList.remove("keys-taken"));
addEventListener("resize", scale);
addEventListener("hashchange", showAddressed);
document.getElementById("back").onclick = () => show(current - 1);
document.getElementById("on").onclick = () => show(current + 1);
document.getElementById("waiting").remove();
scale();
showAddressed();
// Better to learn of an error before the lecture than at its last screen.
if (screens.at(-1).matches(".failed")) show(screens.length - 1);
