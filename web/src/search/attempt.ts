/** For an extra, such as a sketch, whose failure the answer itself explains. */
export function attempt<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch (error) {
    // The module has lost its objects, so the worker must end.
    if ((error as { kind?: string }).kind === "internal") throw error;
    return undefined;
  }
}
