/** Each is stroked in a box of 16 × 16. */
const OUTLINES = {
  logo: "M3.5 12.5V8h9V3.5",
  examples: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  open: "M1.5 3.5h4.5l1.5 2h7v7.5h-13z",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  share: "m6 10 4-4M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  save: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  close: "m4 4 8 8M12 4l-8 8",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  back: "M4 3.5v9M12 3.5v9L6.5 8z",
  forward: "M12 3.5v9M4 3.5v9L9.5 8z",
  play: "M4.5 3v10L13 8z",
  move: "m3.5 2.5 9.5 4.5-4.2 1.5-1.6 4.5z",
  wall: "M2 3.5h12v9H2zM2 8h12M6 3.5V8M10 8v4.5",
  erase: "m9.5 2.5 4.5 4.5-6 6H5l-3-3zM5.5 6.5 10 11M8 13h6",
  weight: "m1.5 13 4.5-8.5 3 5.5 2-3 3.5 6z",
  arrow: "M2.5 8h11M9.5 4l4 4-4 4",
  pin: "M8 14s-4.5-4-4.5-7.5a4.5 4.5 0 0 1 9 0C12.5 10 8 14 8 14zM8 6.4v.2",
  goal: "M4 14V2.5h8.5L10.5 5.5l2 3H4",
  robot: "M3 5.5h10V13H3zM8 5.5v-3M6 9v.5M10 9v.5",
};

export type IconName = keyof typeof OUTLINES;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGElement {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.classList.add("icon");
  svg.ariaHidden = "true";
  path.setAttribute("d", OUTLINES[name]);
  svg.append(path);
  return svg;
}
