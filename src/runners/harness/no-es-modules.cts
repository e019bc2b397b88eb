import Module from 'node:module';
import type { MessagePort } from 'node:worker_threads';

/**
 * Playwright starts a thread for its ES module loader in every process, which costs as much as the rest of the start.
 * For a project without ES modules, this answers the thread's few messages in its place.
 */
export function skipEsModuleLoader(): void {
  const loader = Module as unknown as { register(hook: unknown, options?: { data?: { port?: MessagePort } }): void };
  const { register } = loader;
  loader.register = (hook, options) => {
    const port = options?.data?.port;
    if (!port || !/playwright.*esmLoader/.test(String(hook))) return register(hook, options);
    let cache: unknown;
    port.on('message', ({ id, params }) => {
      cache = params?.cache ?? cache;
      if (id) port.postMessage({ ackId: id, result: { cache } });
    });
    port.unref();
  };
}
