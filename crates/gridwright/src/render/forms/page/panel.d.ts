/** A column and a row. */
export type Cell = readonly [x: number, y: number];

/** What has a number for each cell. A scene in parts comes without those. */
export interface Sheet {
  mosaic: { width: number; height: number; blocks: ArrayLike<number>; paints: { name: string }[] };
  values: { name: string; cells: unknown } | null;
}

/** `render/scene` describes the rest. */
export interface PanelData extends Sheet {
  layers: (Sheet & { name: string })[];
}

export function clamp(value: number, least: number, most: number): number;

export class Panel {
  constructor(data: PanelData, say?: (words: string) => string);
  readonly width: number;
  readonly height: number;
  readonly frames: number;
  tipAt(time: number): { at: Cell } | null;
  readonly mosaic: Sheet["mosaic"];
  contains(x: number, y: number): boolean;
  blockOf(x: number, y: number): number;
  describe(x: number, y: number, time: number | null): string[];
}
