// What makes a gesture more than a plain one.
import path from 'node:path';

interface Params {
  button?: string;
  clickCount?: number;
  modifiers?: string[];
  payloads?: { name: string }[];
  localPaths?: string[];
}

/** Each completes "the step comes with …". */
export function traitsOf({ button = 'left', clickCount = 1, modifiers = [], ...upload }: Params): string[] | undefined {
  const files = [...(upload.payloads ?? []).map(({ name }) => name), ...(upload.localPaths ?? [])];
  const traits = [
    ...(button === 'left' ? [] : [`the ${button} button`]),
    ...(clickCount === 2 ? ['two clicks'] : []),
    ...modifiers.map((key) => `the ${/Control|Meta/.test(key) ? 'Control' : key} key`),
    ...(files.length > 1 ? ['several files'] : []),
    ...files.flatMap((file) => (/^\.[a-z]\w{1,4}$/i.test(path.extname(file)) ? `a ${path.extname(file)} file` : [])),
  ];
  return traits.length > 0 ? [...new Set(traits)] : undefined;
}
