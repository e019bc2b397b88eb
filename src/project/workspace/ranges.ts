import { type Fields, fieldsOf } from '../../support/input.js';

const DEPENDENCY_FIELDS = ['peerDependencies', 'optionalDependencies', 'devDependencies', 'dependencies'];

/** What a package.json asks for, by name. Moving a package between the fields installs the same. */
export const rangesOf = (manifest: Fields): Fields =>
  Object.fromEntries(DEPENDENCY_FIELDS.flatMap((field) => Object.entries(fieldsOf(manifest[field]))));
