import type { Files } from '../model/common.js';

export const playwrightConfigIn = (files: Files): string | null =>
  ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs']
    .map((ending) => `playwright.config.${ending}`)
    .find((file) => files.has(file)) ?? null;
