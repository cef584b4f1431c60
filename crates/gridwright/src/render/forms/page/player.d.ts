import type { View } from "./view.js";

export class Player {
  constructor(
    root: HTMLElement,
    control: (name: string) => HTMLElement,
    say?: (words: string) => string,
  );
  /** The last frame. */
  readonly last: number;
  load(views: View[]): void;
  actionFor(event: KeyboardEvent): (() => void) | undefined;
  /** Pauses at a frame, or with null shows the whole result. */
  go(frame: number | null): void;
  toggle(): void;
}
