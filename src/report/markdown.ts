import type { Finding } from '../model/finding.js';
import type { Obligation } from '../model/obligation.js';
import type { ReviewReport } from '../model/review.js';
import { type AnyReport, isReview } from './kinds.js';
import { answerTo, kindOf, type Ledger, ledgerOf, obligationFacts, omission, type PatchLine } from './ledger.js';
import { blocks, code, fenced, prose, within } from './markdown-text.js';
import { clip, inert, oneLine } from './text.js';
import {
  approvalLead,
  CHANGES,
  checkPlace,
  checksInOrder,
  commandFacts,
  costLine,
  evidenceFacts,
  FAULT_RESULTS,
  type Fact,
  faultsInOrder,
  modeNote,
  place,
  sceneFacts,
  witnessDiff,
  witnessFacts,
} from './wording.js';

export { code, prose };

/** In bytes. Bitbucket takes comments of 32,768 characters, and GitHub and GitLab take more. */
export const MARKDOWN_LIMIT = 32_000;
/** Kept for the heading of each list, and the count of what it leaves out. */
const LIST_BYTES = 400;
const COMMAND_LIMIT = 2000;
const BLOCK_LINES = 60;
const MARKS = { passed: '✅', failed: '❌', uncertain: '⚠️', skipped: '➖' };
const VERDICT_MARKS = { PASS: MARKS.passed, FAILED: MARKS.failed, UNCERTAIN: MARKS.uncertain, NOTE: 'ℹ️' };
const STATUS_MARKS = { proved: MARKS.passed, refuted: MARKS.failed, open: MARKS.uncertain };

const list = (facts: Fact[]): string => facts.map(([label, text]) => `- **${label}:** ${prose(text)}`).join('\n');
const folded = (title: string, body: string): string =>
  body && `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
const headed = (title: string, body: string): string => body && `### ${title}\n\n${body}`;
/** One line of source, with its indentation. */
const sourceLine = (text: string): string => clip(inert(text).replaceAll('\n', ' '), 200);

function commandBlock([label, text]: Fact): string {
  const command = oneLine(text);
  if (command.length > COMMAND_LIMIT) return `${label} the command in \`report.json\`.`;
  return `${label}:\n\n${fenced('sh', [command])}`;
}

function findingBlock(report: AnyReport, finding: Finding): string {
  const [location] = finding.locations;
  const diff = witnessDiff(finding);
  return blocks([
    `#### ${VERDICT_MARKS[finding.verdict]} ${finding.verdict}: ${finding.rule}${location ? ` at ${code(place(location))}` : ''}`,
    list([['What', finding.message], ...witnessFacts(finding, report), ['Next', finding.next], ['Id', finding.id]]),
    diff.length > 0 && fenced('diff', diff.map(sourceLine)),
    folded('Commands', blocks(commandFacts(finding).map(commandBlock))),
  ]);
}

/** The obligations stand to the left of the code, where no text of the patch can pass for one. */
function patchBlocks({ files, onLines }: Ledger): string[] {
  const label = ({ obligations: [first, ...more] }: PatchLine) =>
    first ? `[${[first, ...more].map((each) => onLines.indexOf(each) + 1).join(',')}] ${first.status}` : '';
  return files.flatMap((file) => {
    const title = `File ${code(file.file)}, ${file.change}.`;
    const lines = file.hunks.flat();
    if (lines.length === 0) return `${title} ${omission(file) ?? ''}`;
    const width = Math.max(...lines.map((line) => label(line).length));
    const row = (line: PatchLine) =>
      `${line.sign} ${label(line).padEnd(width)} ${String(line.number).padStart(4)} │ ${sourceLine(line.text)}`;
    const rows = file.hunks.flatMap((hunk, index) => [...(index > 0 ? ['@@'] : []), ...hunk.map(row)]);
    return Array.from({ length: Math.ceil(rows.length / BLOCK_LINES) }, (_, index) =>
      blocks([index === 0 && title, fenced('diff', rows.slice(index * BLOCK_LINES, (index + 1) * BLOCK_LINES))]),
    );
  });
}

function obligationItem(report: AnyReport, obligation: Obligation, number?: number): string {
  const { status, subject } = obligation;
  const answer = answerTo(report, obligation);
  const facts = obligationFacts(report, obligation).map(([label, text]) => `\n  - **${label}:** ${prose(text)}`);
  const command = answer && commandBlock(['A maintainer answers it with', answer]).replace(/\n(?=.)/g, '\n    ');
  const name = `${number ? `[${number}] ` : ''}${kindOf(obligation)}, ${status}`;
  return `- ${STATUS_MARKS[status]} **${name}:** ${prose(subject)}${facts.join('')}${command ? `\n  - ${command}` : ''}`;
}

/** A table splits its cells at each bar, even inside a code span. */
const cell = (text: string): string => code(text.replaceAll('|', '¦'));

function checksTable(report: ReviewReport, room: number): string {
  const rows = checksInOrder(report).map(
    (check) =>
      `| ${VERDICT_MARKS[check.verdict]} ${check.verdict} | ${cell(check.title)} | ${cell(checkPlace(check))} | ${CHANGES[check.change]} |`,
  );
  const shown = within(room, rows, '\n', 'test');
  return shown.startsWith('|') ? `| Verdict | Test | Place | Change |\n| --- | --- | --- | --- |\n${shown}` : shown;
}

function approvalList(report: ReviewReport, room: number): string {
  const items = report.approvalItems.map(
    ({ message, location }) => `- **Change:** ${prose(message)}${location ? ` (${code(place(location))})` : ''}`,
  );
  if (items.length === 0) return '';
  const id = report.approval && `**Approval id:** ${code(report.approval)}`;
  return blocks([approvalLead(report), within(room - LIST_BYTES, items, '\n', 'item'), id]);
}

export function renderMarkdown(report: AnyReport): string {
  const { reason, location, next } = report.summary;
  const head = blocks([
    `## ${VERDICT_MARKS[report.verdict]} verify-fix: ${report.verdict}`,
    `**Why:** ${prose(reason)}${location ? ` (${code(place(location))})` : ''}`,
    `**Next:** ${prose(next)}`,
    modeNote(report),
    report.rules
      .map((rule) => `- ${MARKS[rule.outcome]} **${rule.id}** ${rule.outcome}: ${prose(rule.evidence)}`)
      .join('\n'),
  ]);
  const incident: Fact[] = isReview(report) ? [] : [['Incident', report.incident.message]];
  const tail = blocks([
    folded('Scenes', list(sceneFacts(report))),
    folded('Evidence', list([...incident, ...evidenceFacts(report)])),
    `**Cost:** ${costLine(report)}`,
  ]);

  // The lists share what room is left, the most needed first.
  let room = MARKDOWN_LIMIT - Buffer.byteLength(head + tail) - 8 * LIST_BYTES;
  function take(share: number, render: (room: number) => string): string {
    const text = render(Math.floor(room * share));
    room -= Math.max(0, Buffer.byteLength(text) - LIST_BYTES / 2);
    return text;
  }
  const items = (share: number, all: string[], noun: string, separator = '\n') =>
    take(share, (bytes) => within(bytes, all, separator, noun));
  const ledger = ledgerOf(report);
  const approval = isReview(report) ? take(0.5, (bytes) => approvalList(report, bytes)) : '';
  const checks = isReview(report) ? take(0.3, (bytes) => checksTable(report, bytes)) : '';
  const findings = items(
    0.7,
    report.findings.map((each) => findingBlock(report, each)),
    'finding',
    '\n\n',
  );
  const patch = items(0.5, patchBlocks(ledger), 'part', '\n\n');
  const onLines = items(
    0.5,
    ledger.onLines.map((each, i) => obligationItem(report, each, i + 1)),
    'obligation',
  );
  const others = items(
    0.5,
    ledger.others.map((each) => obligationItem(report, each)),
    'obligation',
  );
  const changed = report.assertions
    .filter(({ status }) => status !== 'same' && status !== 'not-run')
    .map(({ status, before, after }) => {
      const sides = [before, after].flatMap((side) => (side ? [code(side.text)] : []));
      return `- **${status}:** ${sides.join(' → ')}`;
    });
  const assertions = items(0.5, changed, 'assertion');
  const caught = faultsInOrder(report).map((f) => `- **${FAULT_RESULTS[f.patched]}:** ${prose(f.description)}`);
  const faults = items(Math.min(1, 4000 / Math.max(room, 1)), caught, 'fault');
  const isSettled = ledger.others.every(({ status }) => status === 'proved');
  return `${blocks([
    head,
    headed('Tests', checks),
    headed('For a maintainer to decide', approval),
    headed('Findings', findings),
    headed('Patch', blocks([patch, onLines])),
    (isSettled ? folded : headed)('Obligations with no changed line', others),
    folded('Assertions that changed', assertions),
    folded('Faults that the original caught', faults),
    tail,
  ])}\n`;
}
