import fs from 'node:fs';
import path from 'node:path';
import type { Location } from '../../model/common.js';
import { CONFIG_FILES, SERVICE_COPY } from './config.js';
import type { ProjectResources } from './resources.js';

/** The resources of a check that was sealed without a project. They are data, so Checkly is not needed to load them. */
export function readServiceCopy(dir: string): ProjectResources | undefined {
  const has = (name: string) => fs.lstatSync(path.join(dir, name), { throwIfNoEntry: false })?.isFile();
  if (!has(SERVICE_COPY) || CONFIG_FILES.some(has)) return undefined;
  const text = fs.readFileSync(path.join(dir, SERVICE_COPY), 'utf8');
  const { checks, windows = [] } = JSON.parse(text) as ProjectResources;

  const lines = new Map<string, Location[]>();
  for (const [index, line] of text.split('\n').entries()) {
    const key = /^\s*"(\w+)":/.exec(line)?.[1] ?? '';
    const location = { file: SERVICE_COPY, line: index + 1 };
    if (!lines.get(key)?.push(location)) lines.set(key, [location]);
  }
  const at = { file: SERVICE_COPY, line: 1 };
  const places = { at, properties: Object.fromEntries([...lines].map(([key, [first = at]]) => [key, first])) };
  for (const check of checks) {
    check.places = places;
    if (check.group) check.group.places = places;
    for (const assertion of [check.request, check.group?.apiCheckDefaults].flatMap(
      (request) => request?.assertions ?? [],
    )) {
      assertion.stack = [lines.get('comparison')?.shift() ?? at];
    }
  }
  return { checks, windows };
}
