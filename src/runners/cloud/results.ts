import type { Check } from '../../model/check.js';
import type { CloudRun } from '../../model/run.js';
import { messageOf } from '../../support/errors.js';
import type { Account } from './account.js';

export type Reading = Pick<CloudRun, 'outcome' | 'detail'>;

interface Message {
  resultType?: string;
  result?: Partial<Record<'hasFailures' | 'hasErrors' | 'isCancelled' | 'isDegraded', boolean>>;
}

/** Checkly's own reporters show a cancelled or errored run as a pass. Only a result that says it passed is green. */
function readResult({ result = {} }: Message, check: Check): Reading {
  if (result.isCancelled) return { outcome: 'error', detail: 'The run was cancelled.' };
  if (result.hasErrors) return { outcome: 'error', detail: 'Checkly had an error of its own during the run.' };
  if (result.hasFailures === true) return { outcome: 'red', detail: 'The check failed.' };
  if (result.hasFailures !== false)
    return { outcome: 'error', detail: 'The result does not say whether the check passed.' };
  if (!result.isDegraded) return { outcome: 'green', detail: 'The check passed.' };
  return check.plan?.type === 'api'
    ? { outcome: 'green', detail: 'The check passed, past its degradedResponseTime.' }
    : { outcome: 'error', detail: 'The check marked its run as degraded, which may hide a failed assertion.' };
}

export interface Results {
  /** Listens for the end of the one run in a session. */
  watch(suiteId: string, check: Check, onEnd: (reading: Reading) => void): Promise<void>;
  close(): void;
}

/** Our own connection to the service's events, which no code of the project can write to. */
export async function connectResults(account: Account): Promise<Results> {
  const { connectAsync } = await import('mqtt');
  const options = { username: account.id, password: account.apiKey, reconnectPeriod: 1000 };
  const client = await connectAsync(`${account.mqttUrl}?authenticationScheme=userApiKey`, options, false);
  const watchers = new Map<string | undefined, (subtopic: string | undefined, text: string) => void>();
  // It reconnects by itself. A result that is lost meanwhile ends as a time-out.
  client.on('error', () => {});
  client.on('message', (topic, payload) => {
    const parts = topic.split('/');
    watchers.get(parts[3])?.(parts[6], payload.toString());
  });
  return {
    async watch(suiteId, check, onEnd) {
      watchers.set(suiteId, (subtopic, text) => {
        if (subtopic === 'error')
          onEnd({ outcome: 'error', detail: `Checkly could not run the check: ${text.slice(0, 300)}` });
        if (subtopic !== 'result') return;
        try {
          const message = JSON.parse(text) as Message;
          if (message.resultType === 'FINAL') onEnd(readResult(message, check));
        } catch (error) {
          onEnd({ outcome: 'error', detail: `The result could not be read: ${messageOf(error)}` });
        }
      });
      await client.subscribeAsync(`account/${account.id}/ad-hoc-check-results/${suiteId}/+/+/+`);
    },
    close: () => void client.end(true),
  };
}
