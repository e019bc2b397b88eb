import { scryptSync } from 'node:crypto';
import type { Recording } from '../model/recording.js';
import { fieldsSent } from './calls.js';
import { headerOf } from './route.js';

const WHO =
  /(^|[_[.-])(e-?mail(_?address)?|user(_?name|_?id)?|login|account(_?id|_?name)?|client_?id|identifier|card(_?number)?|member(_?id)?)\]?$/i;
const PROOF = /pass(word|wd|code|phrase)?\]?$|secret|^pin$|^otp$/i;
const SIGN_IN = /log-?in|sign-?_?in|session|auth|token/i;

/** The name and the password in a header of Basic authentication. Any other header gives an empty text. */
export const basicCredentialIn = (header = ''): string =>
  Buffer.from(/^Basic (\S+)/i.exec(header)?.[1] ?? '', 'base64').toString();

/** The accounts that a run signed in as, or registered. */
export function accountsIn(recording: Recording): string[] {
  const accounts = recording.flatMap((exchange) => {
    const fields = fieldsSent(exchange);
    const proves = fields.some(([name]) => PROOF.test(name));
    const signsIn = proves || (exchange.method === 'POST' && SIGN_IN.test(new URL(exchange.url).pathname));
    return [
      ...basicCredentialIn(headerOf(exchange.requestHeaders, 'authorization')).split(':', 1),
      ...fields.filter(([name]) => signsIn && WHO.test(name)).map(([, value]) => value),
    ];
  });
  return [...new Set(accounts.filter(Boolean).map((account) => account.toLowerCase()))].sort();
}

const hashes = new Map<string, string>();

/** The key is in the bundle, so the hash is a slow one: guessing an account from it has a cost. */
export function accountHash(account: string, key: string): string {
  const hash = hashes.get(key + account) ?? scryptSync(account, key, 16, { N: 4096 }).toString('hex');
  hashes.set(key + account, hash);
  return hash;
}
