/** The form in which work outlives the page, in a link or in the browser's storage. */

import * as v from "valibot";
import { figure } from "../ui/words.js";

export const VERSION = 1;

/** Item `n` turns any view's work of version `n + 1` into that of the next. */
const MIGRATIONS: readonly ((work: unknown, view: string) => unknown)[] = [];

/** What can be said of any view's work. */
export interface Kind<Work> {
  /** It stands in links and in storage, so it never changes. */
  readonly name: string;
  /** Takes just the values that the view can show. It must not transform them. */
  readonly shape: v.GenericSchema<Work>;
}

/** Text for a field. The page could not lay out all that a link can hold. */
export function textShape(what: string, most = 10_000) {
  const message = `${what} may have ${figure(most)} characters at most`;
  return v.optional(
    v.pipe(
      v.string(),
      v.check((text) => text.length <= most, message),
    ),
  );
}

export interface Packed {
  version: number;
  work: unknown;
}

export function check<Work>({ shape }: Kind<Work>, work: unknown): Work {
  const [issue] = v.safeParse(shape, work, { abortEarly: true }).issues ?? [];
  if (!issue) return work as Work;
  const place = v.getDotPath(issue)?.slice(0, 80);
  throw new Error(
    issue.type === "check" ? issue.message : `${place ?? "it"} is not as it should be`,
  );
}

export function requireKnown(version: number): void {
  if (version > VERSION) throw new Error("it comes from a later version of the playground");
  if (!Number.isInteger(version) || version < 1) throw new Error("it is damaged");
}

export function unpack<Work>(kind: Kind<Work>, { version, work }: Packed): Work {
  requireKnown(version);
  const migrations = MIGRATIONS.slice(version - 1);
  return check(
    kind,
    migrations.reduce((older, migrate) => migrate(older, kind.name), work),
  );
}
