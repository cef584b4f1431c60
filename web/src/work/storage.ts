/** Each view's work in IndexedDB, and the earlier work that it has displaced. */

import { createStore, get, promisifyRequest, update } from "idb-keyval";
import { type Packed, VERSION } from "./format.js";

const MOST_KEPT = 5;

export interface Stored extends Packed {
  /** When it was last changed, in milliseconds from 1970. */
  time: number;
}

const table = createStore("gridwright", "work");

export async function load(view: string): Promise<Stored | undefined> {
  return get(view, table);
}

export async function store(view: string, work: unknown): Promise<void> {
  await table("readwrite", (rows) => {
    rows.put({ version: VERSION, time: Date.now(), work } satisfies Stored, view);
    // Left to itself it commits in a later task, which a page that is closing does not have.
    rows.transaction.commit();
    return promisifyRequest(rows.transaction);
  });
}

/** The latest first. */
export async function loadEarlier(view: string): Promise<Stored[]> {
  return (await get(`${view}/earlier`, table)) ?? [];
}

/** Copies what is stored to the head of the earlier work, and gives all of that. */
export async function setAside(view: string): Promise<Stored[]> {
  const stored = await load(view);
  if (stored !== undefined) {
    const add = (earlier: Stored[] = []) => [stored, ...earlier].slice(0, MOST_KEPT);
    await update(`${view}/earlier`, add, table);
  }
  return loadEarlier(view);
}
