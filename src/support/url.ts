import { InputError } from './errors.js';
import { escapeRegExp } from './regexp.cjs';

/** A target's address as checks expect it in `ENVIRONMENT_URL`: without a slash after a bare origin. */
export function targetUrl(given: string | undefined, flag: string): string {
  if (!given) throw new InputError(`${flag} is required: the address of the deployment to run the check against.`);
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new InputError(`${flag} must be an http:// or https:// address.`);
  if (url.username || url.password)
    throw new InputError(`${flag} must not hold credentials. Send them with --target-header.`);
  return url.origin + (url.pathname === '/' ? '' : url.pathname);
}

/** A value with every mention of one origin turned into another. */
export const withOrigin = <T>(value: T, from: string | null, to: string): T =>
  from && from !== to
    ? JSON.parse(JSON.stringify(value).replace(new RegExp(`${escapeRegExp(from)}(?![\\w.:-])`, 'g'), () => to))
    : value;
