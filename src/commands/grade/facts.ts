import { setTimeout as sleep } from 'node:timers/promises';
import type { Incident } from '../../model/incident.js';
import { rehome } from '../../proxy/origins.js';
import type { Facts } from '../../rules/facts.js';
import { decide } from '../../rules/verdict.js';
import { inBackground } from '../../support/background.js';
import { counted } from '../../support/text.js';
import { withOrigin } from '../../support/url.js';

export const DEFAULT_REPETITIONS = 20;

/** An incident as if it had been recorded on another origin. */
export function atOrigin(
  { manifest, baseline, sources, attachments, failing, passing }: Incident,
  home: string,
): Incident {
  const { origins } = manifest;
  return {
    ...{ manifest, sources, attachments },
    baseline: withOrigin(baseline, origins.passing ?? origins.failing, home),
    failing: rehome(failing, origins.failing, home),
    passing: passing && rehome(passing, origins.passing ?? home, home),
  };
}

function outOfTime(facts: Facts): Facts {
  const open = decide(facts).obligations.filter(({ status }) => status === 'open');
  const message = `The time ran out with ${counted(open.length, 'obligation')} open: ${open
    .slice(0, 5)
    .map(({ subject }) => subject)
    .join('; ')}${open.length > 5 ? '; …' : '.'}`;
  return {
    ...facts,
    obstacle: {
      code: 'out-of-time',
      message,
      next: 'Verify again, with a longer --max-time if need be. The faults that were tried on a replay are kept for that.',
    },
  };
}

/** The last facts that the stages give, or the first that prove FAILED, or those at the deadline. */
export async function settle(first: Facts, stages: AsyncGenerator<Facts>, deadline?: number): Promise<Facts> {
  const timeUp = deadline === undefined ? [] : [sleep(Math.max(deadline - Date.now(), 0), undefined, { ref: false })];
  let facts = first;
  while (decide(facts).verdict !== 'FAILED') {
    const stage = await Promise.race([inBackground(stages.next()), ...timeUp]);
    if (!stage) return outOfTime(facts);
    if (stage.done) break;
    facts = stage.value;
  }
  return facts;
}
