import type { Files } from '../../../model/common.js';
import { possiblyAffected, possiblyLoaded } from '../../../project/imports/graph.js';
import { importsIn, isSource, textOf } from '../../../project/imports/parse.js';
import {
  baselinesAmong,
  COMPARES_SNAPSHOTS,
  envFilesAmong,
  inNamedFolder,
  isDependencyFile,
  packageOf,
  READS_ENV_FILES,
  READS_FILES,
  versionOf,
} from '../../../project/slices/inputs.js';
import { same } from '../../../support/collections.js';
import type { Change } from '../change.js';

const IMPORTS_RUNNER = /\b(from|import|require)[\s(]*['"`][^'"`\n]*(playwright|checkly)/;
const IMPORTS_OTHER_RUNNER = /['"](vitest|node:test|bun:test|@jest\/globals)['"]/;
const NAMED_AS_CHECK = /[.-](spec|test|setup|teardown|e2e|check)\.[cm]?[jt]sx?$|(playwright|checkly)\.config\./;

const stringsIn = (text: string): string[] => text.match(/(?<=['"`])[^'"`\s$]+/g) ?? [];

/** Whether a source file depends on a changed file in a way that the import graph does not show. */
function readsChange(files: Files, file: string, changed: string[], isUpgraded: (name: string) => boolean): boolean {
  const text = textOf(files, file);
  return (
    importsIn(text).some((specifier) => isUpgraded(packageOf(specifier) ?? '')) ||
    (READS_ENV_FILES.test(text) && envFilesAmong(changed).length > 0) ||
    (READS_FILES.test(text) && stringsIn(text).some((each) => inNamedFolder(changed, file, each).length > 0))
  );
}

/**
 * False only where no check can depend on the change. It parses nothing and starts no process, so that a change to the
 * app alone costs less than listing the tests.
 */
export function mayReachChecks({ base, head, changed }: Change, config?: string): boolean {
  const names = [...changed];
  // Playwright passes over the specs that git ignores.
  if (names.some((file) => /(^|\/)\.gitignore$/.test(file))) return true;
  const dependencyFiles = names.filter(isDependencyFile);
  const upgraded = new Map<string, boolean>();
  const isUpgraded = (name: string) => {
    const versionIn = (files: Files) => versionOf(files, dependencyFiles, name);
    if (!upgraded.has(name)) upgraded.set(name, name !== '' && !same(versionIn(base.files), versionIn(head.files)));
    return upgraded.get(name) === true;
  };
  return [base.files, head.files].some((files) => {
    const sources = [...files.keys()].filter(isSource);
    const mentions = (pattern: RegExp) => (file: string) => pattern.test(textOf(files, file));
    const readers = names.every(isSource)
      ? []
      : sources.filter(
          (file) =>
            readsChange(files, file, names, isUpgraded) ||
            ((NAMED_AS_CHECK.test(file) || mentions(COMPARES_SNAPSHOTS)(file)) &&
              baselinesAmong(names, files, file).length > 0),
        );
    const users = possiblyAffected(files, sources, new Set([...names, ...readers]));
    return (
      users.some((file) => (file === config || NAMED_AS_CHECK.test(file)) && !mentions(IMPORTS_OTHER_RUNNER)(file)) ||
      [...possiblyLoaded(files, users)].filter(isSource).some(mentions(IMPORTS_RUNNER))
    );
  });
}
