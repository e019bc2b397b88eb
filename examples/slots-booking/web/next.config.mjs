import { fileURLToPath } from 'node:url';

export default {
  // This folder is the whole app, although it lies inside another package.
  turbopack: { root: fileURLToPath(new URL('.', import.meta.url)) },
};
