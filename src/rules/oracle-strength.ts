import { isGreen } from '../experiments/live.js';
import { type Finding, finding } from '../model/finding.js';
import { counted, firstLine } from '../support/text.js';
import type { Facts } from './facts.js';
import { experiment, type Judgement } from './ledger.js';

const uncertain = (code: string, message: string, next: string, more: Partial<Finding> = {}): Finding =>
  finding('', { rule: 'oracle-strength', code, verdict: 'UNCERTAIN', message, next, locations: [], ...more });

function cloudFindings({ cloud = [], executor }: Facts): Finding[] {
  const green = cloud.filter(({ outcome }) => outcome === 'green').length;
  const odd = cloud.findIndex(({ outcome }) => outcome !== 'green');
  if (executor === 'playwright' || odd < 0 || cloud.every(({ outcome }) => outcome === 'red')) return [];
  const message = `${green} of ${counted(cloud.length, 'cloud run')} were green. ${firstLine(cloud[odd]?.detail)}`;
  return [
    uncertain('cloud-not-green', message, 'Find out why the cloud runs differ, and verify again.', {
      witness: { scene: `cloud-${odd + 1}` },
    }),
  ];
}

/** Do all the repetitions agree? A majority is reported, and never passes. */
export function oracleStrength(facts: Facts): Judgement {
  const { live = [], repetitions, cloud, executor } = facts;
  const green = live.filter(isGreen).length;
  const red = live.flat().find(({ outcome }) => outcome === 'red');
  const findings = cloudFindings(facts);
  if (red && green > 0) {
    const majority =
      green * 2 === live.length ? 'no majority' : `a ${green * 2 > live.length ? 'green' : 'red'} majority`;
    const message = `The patched check is flaky: green in ${green} of ${counted(live.length, 'run')}, ${majority}. ${firstLine(red.failure?.message)}`;
    const locations = red.failure?.location ? [red.failure.location] : [];
    findings.push(
      uncertain('flaky', message, 'Remove what varies between runs, without retrying, and verify again.', {
        locations,
        witness: { scene: red.id },
      }),
    );
  }
  const local = executor === 'checkly' || green >= repetitions;
  const remote = executor === 'playwright' || (cloud?.length ?? 0) > 0;
  const where = [
    ...(executor === 'checkly' ? [] : [counted(green, 'live run')]),
    ...(cloud ? [counted(cloud.length, 'cloud run')] : []),
  ];
  const runs = [...live.flat(), ...(cloud ?? []).map((_run, i) => ({ id: `cloud-${i + 1}` }))];
  const proof = local && remote ? [experiment('repeated', runs)] : [];
  return {
    entries: [{ kind: 'evidence', subject: 'All the repetitions agree', proof, findings }],
    summary: `Green in all of ${where.join(' and ')}.`,
  };
}
