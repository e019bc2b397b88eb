import type { Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { clip, oneLine } from './text.js';
import {
  commandFacts,
  costLine,
  counted,
  evidenceFacts,
  FAULT_RESULTS,
  type Fact,
  faultsInOrder,
  modeNote,
  place,
  sceneFacts,
  witnessFacts,
} from './wording.js';

/** In bytes. Bitbucket takes comments of 32,768 characters, and GitHub and GitLab take more. */
export const MARKDOWN_LIMIT = 32_000;
const TEXT_BYTES = 900;
const COMMAND_LIMIT = 2000;
const MARKS = { passed: '✅', failed: '❌', uncertain: '⚠️', skipped: '➖' };
const VERDICT_MARKS = { PASS: MARKS.passed, FAILED: MARKS.failed, UNCERTAIN: MARKS.uncertain, NOTE: 'ℹ️' };

/** A word that means nothing to Markdown, nor to a code host that looks for mentions, links, issues and emoji. */
const PLAIN_WORD = /^(?!.*(?:www\.|gh-\d))[\p{L}\p{M}\p{N},.;'"()/=+…-]*[%?:]?[,.;)]*$/iu;

const fence = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));

function span(text: string): string {
  // A message may have put a name in a code span already.
  if (/^`[^`]+`$/.test(text)) return text;
  const padding = text.includes('`') ? ' ' : '';
  return text && `${fence(text, 1)}${padding}${text}${padding}${fence(text, 1)}`;
}

/** Renders as much of the text as fits, so that the fixed parts of a report always stay under the limit. */
function fitted(text: string, render: (line: string) => string): string {
  const line = oneLine(text);
  for (let limit = TEXT_BYTES; ; limit = Math.floor(limit * 0.8)) {
    const rendered = render(clip(line, limit));
    if (Buffer.byteLength(rendered) <= TEXT_BYTES) return rendered;
  }
}

/** Backslashes do not stop a mention or a link. A code span does, so each run of doubtful words goes in one. */
function quoteDoubtful(line: string): string {
  const runs: { plain: boolean; words: string[] }[] = [];
  for (const word of line.split(' ')) {
    const last = runs.at(-1);
    const plain = word === '' && last ? last.plain : PLAIN_WORD.test(word);
    if (last?.plain === plain) last.words.push(word);
    else runs.push({ plain, words: [word] });
  }
  const quoted = (text: string) => (/\w[,.]$/.test(text) ? span(text.slice(0, -1)) + text.slice(-1) : span(text));
  return runs.map(({ plain, words }) => (plain ? words.join(' ') : quoted(words.join(' ')))).join(' ');
}

/** Foreign text as part of a line. It must follow a word of ours, since the start of a line has more syntax. */
export const prose = (text: string): string => fitted(text, quoteDoubtful);
export const code = (text: string): string => fitted(text, span);

const list = (facts: Fact[]): string => facts.map(([label, text]) => `- **${label}:** ${prose(text)}`).join('\n');
const folded = (title: string, body: string): string =>
  body && `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
const blocks = (parts: (string | undefined)[]): string => parts.filter(Boolean).join('\n\n');

function commandBlock([label, text]: Fact): string {
  const command = oneLine(text);
  if (command.length > COMMAND_LIMIT) return `${label} the command in \`report.json\`.`;
  return `${label}:\n\n${fence(command, 3)}sh\n${command}\n${fence(command, 3)}`;
}

function findingBlock(finding: Finding): string {
  const [location] = finding.locations;
  return blocks([
    `#### ${VERDICT_MARKS[finding.verdict]} ${finding.verdict}: ${finding.rule}${location ? ` at ${code(place(location))}` : ''}`,
    list([['What', finding.message], ...witnessFacts(finding), ['Next', finding.next], ['Id', finding.id]]),
    folded('Commands', blocks(commandFacts(finding).map(commandBlock))),
  ]);
}

/** As many whole items as fit in `room` bytes, and a count of the rest. */
function within(room: number, items: string[], separator: string, noun: string): string {
  let left = room - 200;
  const shown = items.filter((item) => {
    left -= Buffer.byteLength(item + separator);
    return left >= 0;
  });
  const rest = items.length - shown.length;
  return blocks([shown.join(separator), rest > 0 ? `See \`report.html\` for ${counted(rest, `more ${noun}`)}.` : '']);
}

export function renderMarkdown(report: Report): string {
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
  const assertions = report.assertions
    .filter(({ status }) => status !== 'same' && status !== 'not-run')
    .map(({ status, before, after }) => {
      const sides = [before, after].flatMap((side) => (side ? [code(side.text)] : []));
      return `- **${status}:** ${sides.join(' → ')}`;
    });
  const faults = faultsInOrder(report).map((f) => `- **${FAULT_RESULTS[f.patched]}:** ${prose(f.description)}`);
  const tail = blocks([
    folded('Assertions that changed', within(4000, assertions, '\n', 'assertion')),
    folded('Faults that the original caught', within(4000, faults, '\n', 'fault')),
    folded('Scenes', list(sceneFacts(report))),
    folded('Evidence', list([['Incident', report.incident.message], ...evidenceFacts(report)])),
    `**Cost:** ${costLine(report)}`,
  ]);
  const room = MARKDOWN_LIMIT - Buffer.byteLength(head + tail);
  const findings = within(room, report.findings.map(findingBlock), '\n\n', 'finding');
  return `${blocks([head, findings && '### Findings', findings, tail])}\n`;
}
