"use strict";
// Names reach the page only through textContent, so none can be taken for markup.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const HUES = [250, 160, 65, 320, 200, 25, 120, 285, 95, 355];
const [HEADING, GAP, LEVELS] = [19, 2, 3];

function adopt([name, bytes, note, isRest, parts], parent) {
  const share = { name: name || "(no name)", bytes, note, isRest, parent };
  share.parts = parts.map((part) => adopt(part, share)).filter((part) => part.bytes > 0);
  return share;
}
const views = data.views.map((view) => adopt(view, null));
let current = views[0];

function size(bytes) {
  let unit = 0;
  for (; bytes >= 999.5 && unit < 4; unit++) bytes /= 1000;
  return `${bytes.toFixed(unit && bytes < 99.95 ? 1 : 0)} ${["B", "kB", "MB", "GB", "TB"][unit]}`;
}
const percent = (share) => `${((100 * share.bytes) / data.bytes).toFixed(1)}%`;
const lineage = (share) => (share ? [...lineage(share.parent), share] : []);

function add(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function paint(element, share, hue, depth) {
  const colour = { hue, depth, chroma: share.isRest ? 0.014 * depth + 0.012 : 0.1 };
  for (const [key, value] of Object.entries(colour)) element.style.setProperty(`--${key}`, value);
}

// Bruls, Huizing and van Wijk's squarified layout: a row grows while its tiles get squarer.
function squarify(shares, { x, y, w, h }) {
  const placed = [];
  let left = shares.reduce((sum, share) => sum + share.bytes, 0);
  for (let start = 0; start < shares.length; ) {
    const [side, scale] = [Math.min(w, h), (w * h) / left];
    let [end, sum, least, most, best] = [start, 0, Infinity, 0, Infinity];
    for (; end < shares.length; end++) {
      const { bytes } = shares[end];
      [least, most] = [Math.min(least, bytes), Math.max(most, bytes)];
      const square = (((sum + bytes) * scale) / side) ** 2;
      const worst = Math.max((most * scale) / square, square / (least * scale));
      if (worst > best) break;
      [best, sum] = [worst, sum + bytes];
    }
    const thickness = (sum * scale) / side;
    let along = 0;
    for (const share of shares.slice(start, end)) {
      const length = (side * share.bytes) / sum;
      const box = w >= h ? { x, y: y + along, w: thickness, h: length } : { x: x + along, y, w: length, h: thickness };
      placed.push([share, box]);
      along += length;
    }
    if (w >= h) [x, w] = [x + thickness, w - thickness];
    else [y, h] = [y + thickness, h - thickness];
    [start, left] = [end, left - sum];
  }
  return placed;
}

function drawTiles(whole, area, depth, inherited) {
  squarify(whole.parts, area).forEach(([share, box], at) => {
    const [w, h, hue] = [box.w - GAP, box.h - GAP, inherited ?? HUES[at % HUES.length]];
    if (!(w >= 1 && h >= 1)) return;
    const tile = add(byId("map"), "div", "tile");
    Object.assign(tile.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${w}px`, height: `${h}px` });
    paint(tile, share, hue, depth);
    const nests = share.parts.length > 0 && depth + 1 < LEVELS && w > 70 && h > 3 * HEADING;
    if (w > 36 && h >= HEADING) {
      tile.textContent = share.name;
      add(tile, "span", "size", size(share.bytes));
      tile.classList.add("named");
    }
    tile.classList.toggle("leaf", !nests && h >= 2 * HEADING);
    tile.classList.toggle("top", depth === 0);
    const target = share.parts.length > 0 ? share : whole;
    tile.classList.toggle("opens", target !== current);
    tile.onclick = () => show(target);
    describeOnHover(tile, share);
    const inside = { x: box.x + 3, y: box.y + HEADING, w: w - 6 + GAP, h: h - HEADING - 3 + GAP };
    if (nests) drawTiles(share, inside, depth + 1, hue);
  });
}

function describeOnHover(element, share) {
  const tip = byId("tip");
  element.onmouseleave = () => (tip.hidden = true);
  element.onmousemove = ({ clientX, clientY }) => {
    tip.textContent = [share.name, `${size(share.bytes)}, ${percent(share)} of the file`, share.note].join("\n");
    tip.hidden = false;
    tip.style.left = `${Math.max(0, Math.min(clientX + 14, innerWidth - tip.offsetWidth - 8))}px`;
    tip.style.top = `${Math.min(clientY + 18, innerHeight - tip.offsetHeight - 8)}px`;
  };
}

function drawList(whole) {
  whole.parts.forEach((share, at) => {
    const row = add(byId("list"), "button", "");
    add(row, "span", "name", share.name);
    add(row, "span", "size", `${size(share.bytes)} · ${percent(share)}`);
    const bar = add(row, "span", "bar");
    bar.style.width = `${(100 * share.bytes) / whole.bytes}%`;
    paint(bar, share, HUES[at % HUES.length], 0);
    if (share.parts.length > 0) row.onclick = () => show(share);
    else row.ariaDisabled = true;
    describeOnHover(row, share);
  });
}

function show(share) {
  current = share;
  byId("tip").hidden = true;
  for (const id of ["trail", "map", "list"]) byId(id).replaceChildren();
  const steps = lineage(share);
  views.forEach((view, at) => (byId("views").children[at].ariaPressed = view === steps[0]));
  for (const step of steps) {
    const label = step.parent ? step.name : `By ${step.name.toLowerCase()}`;
    const text = step === share ? `${label} · ${size(step.bytes)}` : label;
    add(byId("trail"), "button", "", text).onclick = () => show(step);
  }
  drawList(share);
  const { clientWidth, clientHeight } = byId("map");
  drawTiles(share, { x: 0, y: 0, w: clientWidth + GAP, h: clientHeight + GAP }, 0);
}

document.title = byId("file").textContent = data.file;
byId("summary").textContent = data.summary;
for (const view of views) add(byId("views"), "button", "", view.name).onclick = () => show(view);
addEventListener("keydown", ({ key }) => key === "Escape" && current.parent && show(current.parent));
addEventListener("resize", () => show(current));
show(current);
