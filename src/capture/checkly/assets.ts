import fs from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Recording } from '../../model/recording.js';
import { type Client, Refusal } from '../../runners/cloud/client.js';
import { tempDir } from '../../support/cleanup.js';
import { InputError, messageOf } from '../../support/errors.js';
import { openZip } from '../../support/zip.js';
import { readEvidenceFile } from '../evidence.js';
import { apiRecording, failureMessage, multistepRecording } from './exchanges.js';
import type { CheckResult } from './results.js';

interface Asset {
  type: string;
  name: string;
  url: string;
  /** Present where `url` is a ZIP file that several assets share. */
  archive?: { entryName: string } | null;
}

export interface ResultEvidence {
  /** Empty where the result holds no traffic. */
  recording: Recording;
  message?: string;
  attachments: Map<string, Buffer>;
  notes: string[];
}

const ATTACHMENT_BYTES = 2 * 1024 ** 2;
const ATTACHMENTS = 8;
const REPORT_BYTES = 64 * 1024 ** 2;

/** The manifest's assets, or the links in the result itself where there is no manifest. */
async function listAssets(client: Client, checkId: string, result: CheckResult): Promise<Asset[]> {
  type Manifest = { assets?: Asset[]; truncated?: boolean };
  const manifest = (type?: string) =>
    client.get<Manifest>(`/v1/check-results/${checkId}/${result.id}/assets`, { type }).catch((error): Manifest => {
      if (error instanceof Refusal && error.status !== 401) return {};
      throw error;
    });
  const { assets = [], truncated } = await manifest();
  for (const type of truncated ? ['trace', 'report', 'file', 'log'] : []) {
    const more = (await manifest(type)).assets ?? [];
    assets.push(...more.filter((asset) => !assets.some(({ name, url }) => name === asset.name && url === asset.url)));
  }
  if (assets.length > 0) return assets;
  const own = result.browserCheckResult ?? result.multiStepCheckResult ?? result.playwrightCheckResult;
  const linked = (type: string, urls: unknown[]) =>
    urls.flatMap((url) =>
      typeof url === 'string' && URL.canParse(url) ? [{ type, name: new URL(url).pathname, url }] : [],
    );
  return [
    ...linked('trace', own?.playwrightTestTraces ?? []),
    ...linked('report', [own?.playwrightTestJsonReportFile]),
    ...linked('screenshot', own?.jobAssets ?? []).filter(({ name }) => /\.(png|jpe?g)$/i.test(name)),
  ];
}

/** Returns a function that brings an asset to a file of our naming. A shared archive is downloaded once. */
function downloader(client: Client, dir: string): (asset: Asset) => Promise<string> {
  const downloads = new Map<string, Promise<string>>();
  let count = 0;
  const newFile = () => path.join(dir, String(count++));
  return async ({ url, archive }) => {
    const target = newFile();
    const download = downloads.get(url) ?? client.download(url, target).then(() => target);
    downloads.set(url, download);
    if (!archive) return download;
    const zip = await openZip(await download, 'Its archive');
    try {
      const entry = zip.entries.get(archive.entryName);
      if (!entry) throw new InputError('Its archive does not hold it.');
      const file = newFile();
      await pipeline(entry.chunks(), fs.createWriteStream(file));
      return file;
    } finally {
      zip.close();
    }
  };
}

/** One line for each entry, with its text unescaped so that a secret in it can be found. */
function logText(log: unknown): string {
  if (typeof log !== 'object' || log === null) return String(log ?? '');
  const { msg, level = '' } = log as { msg?: unknown; level?: unknown };
  return msg === undefined ? Object.values(log).map(logText).filter(Boolean).join('\n') : `${level} ${msg}`.trim();
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** All that one result holds. An asset that has expired or is damaged costs a note, and nothing else is lost. */
export async function readResult(
  client: Client,
  checkId: string,
  result: CheckResult,
  side: 'failing' | 'passing',
): Promise<ResultEvidence> {
  const evidence: ResultEvidence = {
    recording: apiRecording(result),
    message: failureMessage(result),
    attachments: new Map(),
    notes: [],
  };
  const assets = await listAssets(client, checkId, result);
  const temp = tempDir();
  const fetchAsset = downloader(client, temp.path);

  async function use(asset: Asset, read: (file: string) => unknown): Promise<void> {
    try {
      await read(await fetchAsset(asset));
    } catch (error) {
      const isGone = error instanceof Refusal && [400, 403, 404, 410].includes(error.status);
      const why = isGone
        ? `has expired (${error.status}).`
        : `could not be read. ${messageOf(error).replaceAll(temp.path, '')}`;
      evidence.notes.push(`The ${side} result's ${asset.type} ${path.posix.basename(asset.name)} ${why}`);
    }
  }
  const small = (file: string, limit: number) => {
    if (fs.statSync(file).size > limit) throw new InputError(`It is larger than ${limit / 1024 ** 2} MB.`);
    return fs.readFileSync(file);
  };

  try {
    const traces = assets.filter(({ type }) => type === 'trace');
    const hars = assets.filter(({ name }) => /\.har(\.zip)?$/i.test(name));
    // A check has a trace for each of its tests, and they ran one after another.
    for (const group of [traces, hars]) {
      for (const asset of evidence.recording.length === 0 ? group.slice(0, 50) : []) {
        await use(asset, async (file) => {
          const { recording, message } = await readEvidenceFile(file, side);
          const offset = evidence.recording.reduce(
            (end, { startMs, durationMs }) => Math.max(end, startMs + durationMs),
            0,
          );
          evidence.recording = evidence.recording.concat(
            recording.map((each) => ({ ...each, startMs: each.startMs + offset })),
          );
          evidence.message ??= message;
        });
      }
    }
    for (const asset of assets.filter(({ type, name }) => type === 'report' || name.endsWith('test-results.json'))) {
      if (evidence.recording.length > 0) break;
      await use(asset, (file) => {
        evidence.recording = multistepRecording(parsed(small(file, REPORT_BYTES).toString()));
      });
    }

    const own =
      result.apiCheckResult ?? result.browserCheckResult ?? result.multiStepCheckResult ?? result.playwrightCheckResult;
    const logs = [logText(own?.jobLog)];
    for (const asset of logs[0] ? [] : assets.filter(({ type }) => type === 'log').slice(0, ATTACHMENTS)) {
      await use(asset, (file) => logs.push(logText(parsed(small(file, ATTACHMENT_BYTES).toString()))));
    }
    const log = stripVTControlCharacters(logs.filter(Boolean).join('\n'));
    if (log) evidence.attachments.set(`${side}.log`, Buffer.from(`${log}\n`));
    const screenshots = side === 'failing' ? assets.filter(({ type }) => type === 'screenshot') : [];
    for (const [index, asset] of screenshots.slice(0, ATTACHMENTS).entries()) {
      const name = `${side}-${index + 1}.${/\.jpe?g$/i.test(asset.name) ? 'jpg' : 'png'}`;
      await use(asset, (file) => evidence.attachments.set(name, small(file, ATTACHMENT_BYTES)));
    }
  } finally {
    temp.remove();
  }
  return { ...evidence, message: evidence.message && stripVTControlCharacters(evidence.message) };
}
