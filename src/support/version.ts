import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds this tool's package.json. */
export const PACKAGE_ROOT = path.resolve(fileURLToPath(import.meta.url), '../../..');

export const VERSION: string = JSON.parse(fs.readFileSync(path.join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;
