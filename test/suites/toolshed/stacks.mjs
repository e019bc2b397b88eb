// What each stack installs for its two releases, and the commands that build and start it.
const react = (version) => `react@${version} react-dom@${version}`;
const bundled = (entry, out, ...flags) => [
  'esbuild',
  entry,
  '--bundle',
  '--jsx=automatic',
  `--outfile=${out}`,
  ...flags,
];

const swapped = (old, current) => ({
  sources: 'html',
  packages: { old: `${old} ${react('18.3.1')} esbuild@0.28.2`, new: `${current} ${react('18.3.1')} esbuild@0.28.2` },
  build: () => bundled('server.jsx', 'server.cjs', '--platform=node', '--packages=external'),
  start: () => ['server.cjs'],
});
const trpc = (version, query) =>
  `@trpc/server@${version} @trpc/client@${version} @tanstack/react-query@${query} superjson@2.2.2 wouter@3.7.1`;

const BUILT = {
  next: {
    packages: { old: `next@14.2.35 ${react('18.3.1')}`, new: `next@16.1.6 ${react('19.2.4')}` },
    build: () => ['next', 'build'],
    start: (dir) => ['node_modules/next/dist/bin/next', 'start', dir, '--hostname', '127.0.0.1'],
  },
  remix: {
    packages: {
      old: `${['dev', 'node', 'react', 'serve'].map((part) => `@remix-run/${part}@2.17.1`).join(' ')} ${react('18.3.1')} isbot@4.4.0 vite@5.4.20`,
      new: `${['dev', 'node', 'serve'].map((part) => `@react-router/${part}@7.13.0`).join(' ')} react-router@7.13.0 ${react('19.2.4')} isbot@5.1.31 vite@6.4.1`,
    },
    build: (release) => (release === 'old' ? ['remix', 'vite:build'] : ['react-router', 'build']),
    start: (dir, release) => [
      `node_modules/.bin/${release === 'old' ? 'remix' : 'react-router'}-serve`,
      `${dir}/build/server/index.js`,
    ],
  },
  svelte: {
    packages: {
      old: '@sveltejs/kit@1.30.4 @sveltejs/adapter-node@1.3.1 svelte@4.2.20 vite@4.5.14',
      new: '@sveltejs/kit@2.50.2 @sveltejs/adapter-node@5.5.2 @sveltejs/vite-plugin-svelte@5.1.1 svelte@5.49.1 vite@6.4.1',
    },
    build: () => ['vite', 'build'],
    start: () => ['build/index.js'],
  },
  trpc: {
    packages: {
      old: `${trpc('10.45.2', '4.40.1')} ${react('18.3.1')} esbuild@0.28.2`,
      new: `${trpc('11.9.0', '5.90.2')} ${react('19.2.4')} esbuild@0.28.2`,
    },
    build: (release) => bundled('client.jsx', 'client.js', '--minify', `--define:process.env.RELEASE="${release}"`),
    start: () => ['server.mjs'],
  },
  htmx: swapped('htmx.org@1.9.12', 'htmx.org@2.0.8'),
  turbo: swapped('@hotwired/turbo@7.3.0', '@hotwired/turbo@8.0.23'),
};

/** A development server, as a `webServer` often starts: it compiles on demand, and keeps a socket open to each page. */
const developing = (sources, script, ...args) => ({
  ...{ sources, packages: BUILT[sources].packages, isDev: true },
  start: (_dir, _release, port) => [script, 'dev', ...args, '127.0.0.1', '--port', port],
});

export const STACKS = {
  ...BUILT,
  nextdev: developing('next', 'node_modules/next/dist/bin/next', '--hostname'),
  sveltedev: developing('svelte', 'node_modules/vite/bin/vite.js', '--host'),
};
