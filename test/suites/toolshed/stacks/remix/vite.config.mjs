// Remix 2 became React Router 7, and the routes import whichever is installed.
const isRemix = process.env.RELEASE === 'old';
const plugin = isRemix
  ? (await import('@remix-run/dev')).vitePlugin()
  : (await import('@react-router/dev/vite')).reactRouter();

export default {
  plugins: [plugin],
  esbuild: { jsx: 'automatic' },
  resolve: { alias: { '#router': isRemix ? '@remix-run/react' : 'react-router' } },
};
