import vm from 'node:vm';
import picomatch from 'picomatch';

// Only our own one line runs in the context, which is there for its time limit.
const context = vm.createContext({});
const script = new vm.Script('new RegExp(source, flags).test(text)');

/** Tests text against a project's pattern. Undefined where the pattern is invalid or takes too long. */
export function matches(source: string, flags: string, text: string): boolean | undefined {
  try {
    return script.runInContext(Object.assign(context, { source, flags, text }), { timeout: 250 });
  } catch {
    return undefined;
  }
}

/** Matches a glob against the end of a path, as Playwright does. */
export function matchesGlob(glob: string, file: string): boolean | undefined {
  const { source } = picomatch.makeRe(`**/${glob.replace(/^\.?\//, '')}`, { dot: true });
  return matches(source, 'i', file.replace(/^\//, ''));
}
