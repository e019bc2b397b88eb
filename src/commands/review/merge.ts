import fs from 'node:fs';
import path from 'node:path';
import type { ConclusionOptions, ReviewReport } from '../../model/review.js';
import { prepareReportFolder } from '../../report/folder.js';
import { distinct, groupBy } from '../../support/collections.js';
import { InputError } from '../../support/errors.js';
import { fieldsOf, readInput, tryJson } from '../../support/input.js';
import { LIMITS } from '../../support/limits.js';
import { conclude } from './conclude.js';

const LISTS = [
  'checks',
  'approvalItems',
  'findings',
  'rules',
  'obligations',
  'assertions',
  'faults',
  'mutants',
  'scenes',
];

function reportFiles(given: string): string[] {
  if (!fs.statSync(given, { throwIfNoEntry: false })?.isDirectory()) return [given];
  const names = fs.readdirSync(given, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => path.basename(name) === 'report.json').map((name) => path.join(given, name));
  if (files.length === 0) throw new InputError(`--merge names the folder ${given}, which holds no report.json.`);
  return files.sort();
}

function readReport(file: string): ReviewReport {
  const report = fieldsOf(tryJson(readInput(`The report ${file}`, file, LIMITS.entryBytes)));
  const isListed = (name: string) =>
    Array.isArray(report[name]) && report[name].every((each) => each instanceof Object);
  if (report.schemaVersion !== 1 || !report.cost || !LISTS.every(isListed))
    throw new InputError(`${file} is not a whole report.json of \`verify-fix review\`.`);
  return report as unknown as ReviewReport;
}

/** A missing share would pass unseen, so the reports must be those of one review, each of them once. */
function assertComplete(reports: Map<string, ReviewReport>): void {
  const [[firstFile, first] = []] = reports;
  if (reports.size === 1 && !first?.shard) return;
  for (const [file, { shard }] of reports) {
    if (!shard) throw new InputError(`${file} is not the report of a shard, so it cannot be merged with others.`);
    if (shard.plan !== first?.shard?.plan || shard.count !== first.shard.count)
      throw new InputError(`${file} and ${firstFile} are shards of different reviews.`);
  }
  const count = first?.shard?.count ?? 0;
  for (let index = 1; index <= count; index++) {
    const files = [...reports].filter(([, { shard }]) => shard?.index === index).map(([file]) => file);
    if (files.length === 0) throw new InputError(`The report of shard ${index}/${count} is missing.`);
    if (files.length > 1) throw new InputError(`Shard ${index}/${count} is given twice: ${files.join(' and ')}.`);
  }
}

/** Each shard counts its runs from 1. */
function withOwnRunIds(report: ReviewReport): ReviewReport {
  const { shard } = report;
  return shard
    ? JSON.parse(JSON.stringify(report).replace(/(?<=[:,[])"run-(?=\d+")/g, `"run-${shard.index}-`))
    : report;
}

function joined(first: ReviewReport, reports: ReviewReport[]): ReviewReport {
  const all = <T>(list: (report: ReviewReport) => T[] | undefined) => reports.flatMap((report) => list(report) ?? []);
  const sum = (name: keyof ReviewReport['cost']) => reports.reduce((total, { cost }) => total + cost[name], 0);
  const items = [
    ...groupBy(
      all((each) => each.approvalItems),
      (item) => item.finding,
    ).values(),
  ];
  const sealed = all((each) => each.sealed);
  return {
    ...first,
    shard: undefined,
    base: reports.find(({ base }) => base.url)?.base ?? first.base,
    target: reports.find(({ target }) => target)?.target,
    isolation: reports.some(({ isolation }) => isolation === 'process') ? 'process' : first.isolation,
    checks: all((each) => each.checks),
    findings: distinct(
      all((each) => each.findings),
      ({ id }) => id,
    ),
    approvalItems: items.flatMap((same) =>
      same.slice(0, 1).map((item) => ({ ...item, checks: [...new Set(same.flatMap(({ checks }) => checks))] })),
    ),
    rules: all((each) => each.rules),
    obligations: all((each) => each.obligations),
    assertions: all((each) => each.assertions),
    faults: all((each) => each.faults),
    mutants: all((each) => each.mutants),
    scenes: all((each) => each.scenes),
    sealed: sealed.length > 0 ? sealed : undefined,
    cost: {
      runs: sum('runs'),
      wallMs: sum('wallMs'),
      targetRequests: sum('targetRequests'),
      cloudRuns: sum('cloudRuns'),
    },
  };
}

/**
 * Joins the reports of all shards into one, with one approval id. Given one whole report, it applies an approval or
 * another mode to it. It runs nothing. Each path is a report.json, or a folder that holds some at any depth.
 */
export async function mergeReviews(paths: string[], options: ConclusionOptions = {}): Promise<ReviewReport> {
  const files = distinct(paths.flatMap(reportFiles), (file) => path.resolve(file));
  // The output of an earlier merge may lie in the folder that is searched.
  const output = options.reportDir && path.resolve(options.reportDir, 'report.json');
  const read = files.map((file) => [file, readReport(file)] as const);
  const reports = new Map(
    read.filter(([file, { shard }]) => shard || read.length === 1 || path.resolve(file) !== output),
  );
  const sorted = [...reports.values()].sort((a, b) => (a.shard?.index ?? 0) - (b.shard?.index ?? 0));
  const [first] = sorted;
  if (!first) throw new InputError('--merge needs the path of a report.');
  assertComplete(reports);
  const report = conclude(joined(first, sorted.map(withOwnRunIds)), options);
  prepareReportFolder(options.reportDir);
  if (options.reportDir) await (await import('../../report/write.js')).writeReports(report, options.reportDir);
  return report;
}
