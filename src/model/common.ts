import type { Content } from './content.js';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A place in the project. `file` is a POSIX path relative to the project folder. */
export interface Location {
  file: string;
  line: number;
}

/**
 * A project's sources, by POSIX path relative to the project folder.
 * A file that a check imports from elsewhere in its repository has a path that starts with `../`.
 */
export type Files = ReadonlyMap<string, Content>;

/** The project's files that a bundle names and does not hold, each with the id that git gives its content. */
export type Unsealed = ReadonlyMap<string, { id: string; executable?: true }>;

/** A sealed project. `lacking` names the files of it that neither the bundle nor the project folder could give. */
export type Sources = Files & { readonly lacking?: ReadonlySet<string> };

export type Env = Readonly<Record<string, string>>;

/** A maintainer's word that a value changed on purpose. */
export interface IntendedChange {
  from: string;
  to: string;
}

/** Receives one line of progress. A `done` of `total` count may be thinned out by the receiver. */
export type Progress = (message: string, count?: { done: number; total: number }) => void;
