#!/usr/bin/env node
// Prints docs/findings.md: node scripts/findings-doc.mjs > docs/findings.md
import { CATALOG } from '../dist/rules/catalog.js';

const row = (cells) => `| ${cells.join(' | ')} |`;
const sections = Object.entries(CATALOG).flatMap(([rule, { asks, findings }]) => [
  `## \`${rule}\``,
  asks,
  [
    row(['Code', 'Verdict', 'Meaning', 'Way out']),
    row(['---', '---', '---', '---']),
    ...Object.entries(findings).map(([code, cells]) => row([`\`${code}\``, ...cells])),
  ].join('\n'),
]);
console.log(
  [
    '# Findings',
    '`scripts/findings-doc.mjs` generates this page from `src/rules/catalog.ts`. The static rules have their own table in [diff](diff.md#findings), and so has [review](review.md). [Verdicts](verdicts.md#answering-a-question) says how to waive a finding.',
    ...sections,
  ].join('\n\n'),
);
