import { createHash } from 'node:crypto';
import type { Profiler, Session } from 'node:inspector';
import { fileURLToPath } from 'node:url';
import type { ExecutedCode } from '../../model/run.js';
import { current, projectFile } from './state.cjs';

const WIRING = /^.*(\brequire\(|\bexports\b|sourceMappingURL|use strict).*$|^(import|export) .* from .*$/gm;

/** Without comments, quotes and spacing, so that reformatting changes nothing. */
const digest = (code: string) =>
  createHash('sha1')
    .update(
      code
        .replace(/^\s*\/\/.*$|\/\*[\s\S]*?\*\//gm, '')
        .replace(/[\s;]+|,(?=\s*[)\]}])/g, '')
        .replaceAll("'", '"'),
    )
    .digest('hex');

/** Starts noting which of the project's functions run. The function that it gives stops, and tells. */
export function watchExecution(): () => ExecutedCode {
  const session: Session = new (require('node:inspector').Session)();
  // In its own thread, the inspector answers before `post` returns.
  function ask<T>(method: string, params: object = {}): T | undefined {
    let answer: unknown;
    session.post(method, params, (_error, result) => {
      answer = result;
    });
    return answer as T | undefined;
  }
  const opened = new Set<string>();
  current.opened = opened;
  session.connect();
  ask('Profiler.enable');
  ask('Profiler.startPreciseCoverage', { callCount: false, detailed: false });
  return () => {
    const scripts = ask<{ result: Profiler.ScriptCoverage[] }>('Profiler.takePreciseCoverage')?.result ?? [];
    const executed: Omit<ExecutedCode, 'opened'> = { functions: [], constants: [] };
    ask('Debugger.enable');
    for (const { url, scriptId, functions } of scripts) {
      const file = projectFile(url.startsWith('file:') ? fileURLToPath(url) : url);
      if (file === undefined) continue;
      opened.add(file);
      const source = ask<{ scriptSource: string }>('Debugger.getScriptSource', { scriptId })?.scriptSource ?? '';
      const ranges = functions.flatMap(({ ranges: [whole] }) =>
        whole && whole.endOffset - whole.startOffset < source.length ? [whole] : [],
      );
      let [outside, from] = ['', 0];
      for (const { startOffset, endOffset, count } of ranges.sort((a, b) => a.startOffset - b.startOffset)) {
        if (count > 0) executed.functions.push(digest(source.slice(startOffset, endOffset)));
        outside += source.slice(from, Math.max(from, startOffset));
        from = Math.max(from, endOffset);
      }
      const constants = (outside + source.slice(from)).replace(WIRING, '').replace(/\bclass \w+ \{[\s\w;]*\}/g, '');
      executed.constants.push(digest(constants));
    }
    ask('Profiler.stopPreciseCoverage');
    session.disconnect();
    current.opened = undefined;
    return {
      opened: [...opened].sort(),
      functions: [...new Set(executed.functions)].sort(),
      constants: [...new Set(executed.constants)].filter((each) => each !== digest('')).sort(),
    };
  };
}
