/**
 * Matches the address and protocol of the socket by which Vite or Next.js tells a page of edited sources. None is
 * edited during a run, so nothing that a check waits for comes over it.
 */
export const HOT_RELOAD = /\/_next\/(webpack-)?hmr\b|\bvite-hmr\b/;
