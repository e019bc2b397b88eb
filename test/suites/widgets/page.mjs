import { pick } from '../common/build.mjs';
import { STATUS } from '../common/site.mjs';
import { load } from './libraries.mjs';

/** The code for the old release, or that for the new. */
export const either = (old, next) => pick(old, { new: next });

const CALL = `const call = (path, method, body) => fetch('/api/' + path,
  { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }).then((answer) => answer.json());`;

export const page = (title, libraries, markup, script) => () =>
  `${load(libraries)}<body><main><h1>${title}</h1>${markup}${STATUS}</main><script>${CALL}${script}</script>`;
