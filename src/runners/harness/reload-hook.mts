import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';

const MARK = /\?run=\d+$/;
let shared: { generation: Int32Array; kept: string[] };

export const initialize: InitializeHook<typeof shared> = (data) => {
  shared = data;
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifier, context);
  const { url } = resolved;
  if (
    !url.startsWith('file:') ||
    /[?#]|\.esm\.preflight$/.test(url) ||
    shared.kept.some((folder) => url.startsWith(folder))
  ) {
    return resolved;
  }
  return { ...resolved, url: `${url}?run=${Atomics.load(shared.generation, 0)}` };
};

/** The module itself keeps its plain URL, so that `import.meta.url` and source maps are as in a cold process. */
export const load: LoadHook = async (url, context, next) => {
  const responseURL = url.replace(MARK, '');
  return { ...(await next(responseURL, context)), responseURL };
};
