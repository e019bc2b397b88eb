import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import type { Plugin } from 'esbuild';
import type { Script } from '../../project/checkly/resources.js';

// Runs in the script host, never in our own process: following a script's imports reads whatever files it names.

/** The body of an async function that takes `hostRequire`, and its source map. */
export interface Compiled {
  code: string;
  map: string;
}

/** Leaves packages to Node, so that they load as they were built to. The project's own files are bundled. */
const packages: Plugin = {
  name: 'packages',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, async ({ path: name, pluginData, resolveDir, kind }) => {
      if (pluginData === 'probe' || path.isAbsolute(name)) return undefined;
      const found = isBuiltin(name) ? undefined : await build.resolve(name, { resolveDir, kind, pluginData: 'probe' });
      if (found?.path && !found.path.split(path.sep).includes('node_modules')) return { path: found.path };
      return { namespace: 'package', path: JSON.stringify([name, path.relative('.', resolveDir)]) };
    });
    build.onLoad({ filter: /./, namespace: 'package' }, ({ path: args }) => ({
      contents: `module.exports = hostRequire(...${args})`,
    }));
  },
};

/** Checkly wraps a script in an async function, so one may `return` early. No line moves. */
async function wrapped(source: string): Promise<string> {
  const { parse } = await import('@babel/parser');
  const options = { sourceType: 'module', allowReturnOutsideFunction: true, strictMode: false } as const;
  const { body } = parse(source, { ...options, plugins: ['typescript'] }).program;
  let rest = source;
  let imports = '';
  for (const { type, start, end } of body) {
    if (type !== 'ImportDeclaration' || start == null || end == null) continue;
    imports += `${source.slice(start, end)};\n`;
    rest = rest.slice(0, start) + source.slice(start, end).replace(/[^\n]/g, ' ') + rest.slice(end);
  }
  return `await (async () => {${rest}\n})();\n${imports}`;
}

export async function compile(script: Script): Promise<Compiled> {
  const esbuild = await import('esbuild');
  const entry = path.resolve('file' in script ? script.file : 'inline script');
  const source = 'file' in script ? fs.readFileSync(entry, 'utf8') : script.content;

  async function bundle(contents: string): Promise<Compiled> {
    const entryPlugin: Plugin = {
      name: 'entry',
      setup(build) {
        build.onResolve({ filter: /^<entry>$/ }, () => ({ path: entry }));
        const loader = /\.[cm]?js$/.test(entry) ? 'js' : 'ts';
        build.onLoad({ filter: /./, namespace: 'file' }, (file) =>
          file.path === entry ? { contents, loader } : undefined,
        );
      },
    };
    const { outputFiles } = await esbuild.build({
      // Importing the script drops its exports, which a function body cannot have.
      stdin: { contents: 'import "<entry>"', resolveDir: process.cwd() },
      plugins: [entryPlugin, packages],
      bundle: true,
      format: 'esm',
      platform: 'node',
      ignoreAnnotations: true,
      supported: { 'import-meta': false },
      sourcemap: 'external',
      sourcesContent: false,
      outfile: 'script.js',
      write: false,
      logLevel: 'silent',
    });
    const text = (extension: string) => outputFiles.find((file) => file.path.endsWith(extension))?.text ?? '';
    return { code: text('.js'), map: text('.map') };
  }

  try {
    return await bundle(source).catch((error: unknown) =>
      wrapped(source)
        .then(bundle)
        .catch(() => Promise.reject(error)),
    );
  } finally {
    await esbuild.stop();
  }
}
