/** Lets work go on while other work is awaited. Its failure surfaces where it is awaited, and nowhere else. */
export function inBackground<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}
