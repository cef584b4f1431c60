/** Each view's work in IndexedDB, and the earlier work that it has displaced. */

import { createStore, get, set, update } from "idb-keyval";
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
  await set(view, { version: VERSION, time: Date.now(), work } satisfies Stored, table);
}

/** The latest first. */
export async function loadEarlier(view: string): Promise<Stored[]> {
  return (await get(`${view}/earlier`, table)) ?? [];
}

export async function setAside(view: string, stored: Stored): Promise<void> {
  const add = (earlier: Stored[] = []) => [stored, ...earlier].slice(0, MOST_KEPT);
  await update(`${view}/earlier`, add, table);
}
