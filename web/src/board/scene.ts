import type { PanelData } from "#page/panel.js";

/** As `render/forms/parts.rs` gives it. Each `sample` and `scale` is SVG, and all else plain text. */
export interface Scene {
  words: {
    title: string;
    summary: string;
    notes: string[];
    legend: { sample: string; meaning: string }[];
    captions: Caption[];
  };
  looks: unknown;
  detail: unknown;
  panels: PanelData[];
}

export interface Caption {
  caption: string;
  detail: string;
  banner: [title: string, summary: string] | null;
  scale: string;
  layers: { name: string; detail: string; scale: string }[];
}
