import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './cli.js';

export const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

/** The shell blocks of a page of the manual. */
export const blocksOf = (file) => [...read(file).matchAll(/^```sh\n([\s\S]*?)^```/gm)].map(([, text]) => text);
