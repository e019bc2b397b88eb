import vm from 'node:vm';

const MATCH_LIMIT_MS = 250;
let sandbox: { context: vm.Context; script: vm.Script } | undefined;

const MAX_CACHED = 50_000;
const answers = new Map<string, boolean | undefined>();

/** Tests text against a project's pattern. Undefined where the pattern is invalid or takes too long. */
export function matches(source: string, flags: string, text: string): boolean | undefined {
  const key = `${source}\0${flags}\0${text}`;
  if (answers.size >= MAX_CACHED) answers.clear();
  if (!answers.has(key)) answers.set(key, matchInTime(source, flags, text));
  return answers.get(key);
}

function matchInTime(source: string, flags: string, text: string): boolean | undefined {
  // Only our own one line runs in the context, which is there for its time limit.
  sandbox ??= { context: vm.createContext({}), script: new vm.Script('new RegExp(source, flags).test(text)') };
  try {
    return sandbox.script.runInContext(Object.assign(sandbox.context, { source, flags, text }), {
      timeout: MATCH_LIMIT_MS,
    });
  } catch {
    return undefined;
  }
}

const GLOB_PARTS = /\*\*\/|\*\*|[?@+*]\(([^()]*)\)|\{([^{}]*)\}|\[[^\]]*\]|./g;

function globSource(glob: string): string {
  return glob.replace(GLOB_PARTS, (part, group: string | undefined, braces: string | undefined) => {
    if (group !== undefined)
      return `(?:${group.split('|').map(globSource).join('|')})${part[0] === '@' ? '' : part[0]}`;
    if (braces !== undefined) return `(?:${braces.split(',').map(globSource).join('|')})`;
    if (part.startsWith('**')) return part === '**' ? '.*' : '(?:.*/)?';
    if (part === '*' || part === '?') return part === '*' ? '[^/]*' : '[^/]';
    return part.length > 1 ? part : part.replace(/\W/, '\\$&');
  });
}

/** Matches a glob against the end of a path, as Playwright does. */
export function matchesGlob(glob: string, file: string): boolean | undefined {
  return glob.includes('!') ? undefined : matches(`(?:^|/)${globSource(glob.replace(/^\.?\//, ''))}$`, 'i', file);
}
