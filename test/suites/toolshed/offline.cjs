// Next's development server asks a registry for its newest release. This keeps it on loopback.
const real = globalThis.fetch;
const isLocal = (input) => ['127.0.0.1', 'localhost'].includes(new URL(input.url ?? input).hostname);
globalThis.fetch = (input, ...rest) => (isLocal(input) ? real(input, ...rest) : Promise.reject(new Error('Offline')));
