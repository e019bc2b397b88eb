import { InputError } from '../../support/errors.js';

export interface Account {
  id: string;
  apiKey: string;
  apiUrl: string;
  mqttUrl: string;
  /** True where `CHECKLY_ENV=local` points at something other than Checkly. */
  local: boolean;
}

const SUFFIXES: Record<string, string> = { production: '', staging: '-test', development: '-dev', local: '-local' };

/** The credentials and addresses that Checkly's CLI would take from the environment. */
export function readAccount(purpose: string): Account {
  const { CHECKLY_API_KEY: apiKey, CHECKLY_ACCOUNT_ID: id, CHECKLY_API_URL, CHECKLY_MQTT_URL } = process.env;
  if (!apiKey || !id) {
    const missing = [!apiKey && 'CHECKLY_API_KEY', !id && 'CHECKLY_ACCOUNT_ID'].filter(Boolean).join(' and ');
    throw new InputError(`${purpose} needs ${missing} in the environment.`);
  }
  if (!/^[\x21-\x7e]+$/.test(apiKey.trim()) || !/^[\w-]+$/.test(id.trim())) {
    throw new InputError('CHECKLY_API_KEY or CHECKLY_ACCOUNT_ID holds a space or another stray character.');
  }
  const name = process.env.CHECKLY_ENV || 'production';
  if (!Object.hasOwn(SUFFIXES, name))
    throw new InputError(`CHECKLY_ENV must be one of ${Object.keys(SUFFIXES).join(', ')}.`);
  const local = name === 'local';
  const apiUrl = local ? CHECKLY_API_URL || 'http://127.0.0.1:3000' : `https://api${SUFFIXES[name]}.checklyhq.com`;
  if (!/^https?:\/\//.test(apiUrl) || !URL.canParse(apiUrl))
    throw new InputError('CHECKLY_API_URL is not an http or https URL.');
  const mqttUrl = (local && CHECKLY_MQTT_URL) || `wss://events${SUFFIXES[name]}.checklyhq.com`;
  return { id: id.trim(), apiKey: apiKey.trim(), apiUrl: apiUrl.replace(/\/$/, ''), mqttUrl, local };
}

export const isLoopback = (url: URL): boolean => /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(url.hostname);
