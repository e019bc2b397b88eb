import path from 'node:path';
import zlib from 'node:zlib';
import { BASELINE, CHECKSUMS, MANIFEST } from '../../model/bundle-layout.js';
import { pathProblem } from './paths.js';
import type { Tree } from './tree.js';

const TEST_OUTPUT = /^(test-results|playwright-report|blob-report|verify-fix-report)$/;
const BUILD_CACHE = /^(\.next|\.nuxt|\.turbo|\.cache|\.vercel|coverage)$/;
const IN_BUNDLE = /^(baseline\.json|paths\.json|(failing|passing)\.har|attachments\/[^/]+|sources\/[^/]+\.sealed)$/;
const CREDENTIALS = /^(\.npmrc|\.netrc|\.envrc|\.dev\.vars|\.DS_Store)$/;

export const isEnvFile = (file: string): boolean =>
  /(^|\/)(\.env([.-][^/]*)?|[^/]+\.env)$/.test(file) && !/\.(example|sample|template|[cm]?[jt]s)$/.test(file);

/** What Playwright's `storageState` writes, unless it is empty. */
export function isSignInState(file: string, bytes: Buffer): boolean {
  if (!file.endsWith('.json') || !/^\s*\{\s*"(cookies|origins)"\s*:\s*\[/.test(bytes.toString('utf8', 0, 64))) {
    return false;
  }
  return bytes.includes('"origins"') && bytes.includes('"value"');
}

export function isBundleArchive(bytes: Buffer): boolean {
  try {
    const start = zlib.gunzipSync(bytes.subarray(0, 2048), { finishFlush: zlib.constants.Z_SYNC_FLUSH });
    return start.toString('latin1', 0, 100).startsWith(`${MANIFEST}\0`) && start.includes('"formatVersion"');
  } catch {
    return false;
  }
}

/**
 * Tells by its path whether a file is no source. With `showBundles`, a bundle keeps the two files that change
 * whenever it is sealed anew.
 */
export function exclusionsOf(tree: Tree, prefix: string, showBundles: boolean): (file: string) => boolean {
  const has = (folder: string, ...names: string[]) => names.every((name) => tree.paths.has(folder + name));
  const isBundle = (folder: string) => has(folder, MANIFEST, BASELINE, CHECKSUMS);

  return (file) => {
    if (pathProblem(file)) return true;
    const isTracked = tree.isTracked(file);
    if (!isTracked && (isEnvFile(file) || CREDENTIALS.test(path.posix.basename(file)))) return true;
    if (file.endsWith('.tar.gz') && isBundle(`${file.slice(0, -'.tar.gz'.length)}/`)) return true;
    let folder = '';
    for (const step of file.split('/')) {
      const rest = file.slice(folder.length);
      if (isBundle(folder) && (IN_BUNDLE.test(rest) || (!showBundles && [MANIFEST, CHECKSUMS].includes(rest)))) {
        return true;
      }
      if (folder.length > prefix.length && !isTracked) {
        if (has(folder, '.last-run.json') || has(folder, 'report.json', 'report.md')) return true;
      }
      // Tools write beside package.json. Deeper down, such a name may be a feature of the app.
      const isOutput = TEST_OUTPUT.test(step) || (!isTracked && BUILD_CACHE.test(step));
      const isInside = folder.length >= prefix.length && rest !== step;
      if (isOutput && isInside && (folder === prefix || has(folder, 'package.json'))) return true;
      folder += `${step}/`;
    }
    return false;
  };
}
