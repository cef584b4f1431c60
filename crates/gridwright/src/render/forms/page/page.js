// Starts the replay page. The other scripts know nothing of it, and also serve the playground.

import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { View } from "./view.js";

const byId = (id) => document.getElementById(id);

function listenToKeys(player) {
  // A control keeps the keys that work it only if it was reached by keyboard. After a click, Space
  // should play, and not click again or open the menu.
  let clicked = null;
  addEventListener("pointerdown", (event) => {
    clicked = event.target.closest("button, select");
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = null;
    const action = player.actionFor(event);
    if (event.target === clicked && action) clicked.blur();
    const owners = { " ": "button, select", ArrowUp: "select", ArrowDown: "select" }[event.key];
    if (!action || (owners && document.activeElement.matches(owners))) return;
    event.preventDefault();
    action();
  });
}

async function readScene() {
  const packed = Uint8Array.from(atob(byId("scene").textContent), (byte) => byte.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return JSON.parse(await new Response(stream).text());
}

const scene = await readScene();
const figures = [...document.querySelectorAll("figure")];
byId("panels").style.setProperty("--columns", Math.min(figures.length, 2));
const views = figures.map((figure, index) => {
  const view = new View(figure, { tip: byId("tip"), scroller: byId("panels") });
  view.load(new Panel(scene.panels[index]), scene);
  return view;
});
const player = new Player(document.body, byId);
player.load(views);
listenToKeys(player);
document.body.classList.add("ready");
