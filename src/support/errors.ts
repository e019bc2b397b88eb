/** Wrong usage, configuration or input: exit code 3. The message names the cause and, where it can, the way out. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Something that could not be evaluated, such as a target that is down: exit code 2. */
export class Unevaluable extends Error {
  override name = 'Unevaluable';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
