// What an app says while some work is not done yet.
import type { Json } from '../model/common.js';
import { isObject, leavesOf } from '../model/json.js';
import type { Call } from './calls.js';

const NOT_READY =
  /^$|^(pending|queued|processing|running|started|scheduled|accepted|waiting|in[ _-]?progress|loading|saving|generating|preparing|building|submitted|working|awaiting|requires|needs|unconfirmed|unverified)(?![a-z])|(…|\.\.\.)$/i;

export const isNotReady = (value: Json | undefined): boolean =>
  value === null ||
  value === undefined ||
  (isObject(value) && '$undefined' in value) ||
  (typeof value === 'string' && NOT_READY.test(value));

export const accepted = (calls: Call[]): boolean => calls.some(({ status }) => status === 202);

export const inProgress = (calls: Call[]): boolean =>
  calls.some(({ json }) =>
    leavesOf(json).some(({ value }) => typeof value === 'string' && value !== '' && NOT_READY.test(value)),
  );

export const showsWaiting = (calls: Call[]): boolean => accepted(calls) || inProgress(calls);
