/** What sort of failure a {@link GridwrightError} is. */
export type ErrorKind =
  /** The input or the question is wrong. */
  | "invalid"
  /** The job is past a limit. */
  | "tooLarge"
  /** A file could not be read. */
  | "file"
  /** `shouldStop` stopped the work. */
  | "interrupted"
  /** Memory ran out, or gridwright has a bug. Grids, steppers and pictures may be lost. */
  | "internal";

/** Why a question has no answer. */
export class GridwrightError extends Error {
  override readonly name = "GridwrightError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: { cause: unknown }) {
    super(message, options);
    this.kind = kind;
  }
}

export function refuse(message: string): never {
  throw new GridwrightError("invalid", message);
}
