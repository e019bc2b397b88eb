import { describeFault } from '../faults/describe.js';
import type { IntendedChange, Location } from '../model/common.js';
import { describeAssertion } from '../model/describe.js';
import type { Incident, Manifest } from '../model/incident.js';

export interface Summary extends Omit<Manifest, 'accountKey'> {
  digest: string;
  moves?: IntendedChange[];
  assertions: { description: string; test: string; location?: Location; owedFaults: number }[];
  faults: { id: string; description: string; caughtAt?: Location }[];
  requests: { failing: number; passing: number | null };
  sources: string[];
  attachments: string[];
}

/** What `inspect` shows. */
export function summarize(incident: Incident & { digest: string }): Summary {
  const { accountKey, ...manifest } = incident.manifest;
  const { assertions, faults } = incident.baseline;
  return {
    digest: incident.digest,
    ...manifest,
    assertions: assertions.map((assertion, index) => ({
      description: describeAssertion(assertion),
      test: assertion.test,
      location: assertion.stack[0],
      owedFaults: faults.filter((each) => each.assertion === index).length,
    })),
    faults: faults.map(({ id, fault, caughtAt }) => ({ id, description: describeFault(fault), caughtAt })),
    requests: { failing: incident.failing.length, passing: incident.passing?.length ?? null },
    sources: [...incident.sources.keys()],
    attachments: [...incident.attachments.keys()],
  };
}

const at = (location?: Location) => (location ? `${location.file}:${location.line}  ` : '');
const linesOf = (text: string) => text.split('\n').filter((line) => line.trim() !== '');

/** Each item follows a dash on a line of its own, so that sealed text cannot pass for a CI runner's command. */
function section(title: string, items: string[]): string[] {
  return items.length > 0 ? ['', title, ...items.map((item) => `  - ${item}`)] : [];
}

export function summaryText(summary: Summary): string {
  const { check, failure, origins, requests } = summary;
  const assertion = ({ location, description }: Summary['assertions'][number]) => at(location) + description;
  const guarded = summary.assertions.filter(({ owedFaults }) => owedFaults > 0);
  const lines = [
    `Digest     ${summary.digest}`,
    ...(summary.parent ? [`Amends     ${summary.parent}`] : []),
    `Check      ${check.id} (${check.kind})${check.grep ? `, tests matching ${check.grep}` : ''}`,
    `Evidence   ${summary.source}, in format version ${summary.formatVersion}`,
    `Failing    ${requests.failing} request(s) on ${origins.failing}${failure.overlap ? ', only beside a second copy' : ''}`,
    `Passing    ${requests.passing === null ? 'not recorded' : `${requests.passing} request(s) on ${origins.passing ?? origins.failing}`}`,
    `Sources    ${summary.sources.length} file(s)`,
    `Variables  ${summary.variables.join(', ') || 'none'}`,
    ...section(`Failure  ${at(failure.location)}`.trimEnd(), linesOf(failure.message).slice(0, 8)),
    ...section('Notes', summary.notes),
    ...section(
      'Assertions',
      guarded.map((each) => `${assertion(each)} (catches ${each.owedFaults})`),
    ),
    ...section(
      'Assertions with no required fault: a change to one cannot pass on silence',
      summary.assertions.filter(({ owedFaults }) => owedFaults === 0).map(assertion),
    ),
    ...section(
      `Required faults (${summary.faults.length}). verify adds the variants that a patch calls for, and skips what a digest proves`,
      summary.faults.map(({ id, description }) => `${id}  ${description}`),
    ),
    ...section(
      'Requirements',
      summary.requirements.map(({ label, value }) => `${label}: ${JSON.stringify(value)}`),
    ),
    ...section(
      'Intended changes',
      summary.intendedChanges.map(({ from, to }) => `${from} => ${to}`),
    ),
    ...section(
      'Moves',
      (summary.moves ?? []).map(({ from, to }) => `${from} => ${to}`),
    ),
    ...section(
      'Waivers',
      summary.waivers.map(({ finding, reason }) => `${finding}: ${reason}`),
    ),
    ...section('Other origins', summary.thirdParties),
    ...section('Attachments', summary.attachments),
    ...section("The service's analysis, which decides nothing", linesOf(summary.analysis ?? '')),
  ];
  return lines.map((line) => line.replace(/[\p{Cc}\u2028\u2029]/gu, ' ').replace(/##(vso)?\[/g, '## $1[')).join('\n');
}
