import { createHash } from 'node:crypto';
import type { Json } from '../../model/common.js';
import { tagsOf } from './effective.js';
import type { Channel, CheckResource, KeyValue, MaintenanceWindow, Settings } from './resources.js';

export const digest = (text: string, length = 12): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length);

const pairs = (list: Json | undefined) =>
  ((list ?? []) as unknown as KeyValue[]).map(({ key, value }) => `${key}=${value}`).sort();

/** What decides who is told. */
function destinations({ type, config = {} }: Channel): unknown[] {
  switch (type) {
    case 'EMAIL':
      return [String(config.address).toLowerCase()];
    case 'SMS':
    case 'CALL':
      return [config.number];
    case 'SLACK':
      return [[config.url, config.channel || null]];
    case 'SLACK_APP':
      return [config.slackChannels].flat();
    case 'PAGERDUTY':
      return [config.serviceKey];
    case 'OPSGENIE':
      return [[config.apiKey, config.region, config.priority]];
    case 'WEBHOOK': {
      // Telegram names its recipient in the template.
      const chat = /chat_id=([^&]*)/.exec(String(config.template))?.[1];
      const method = String(config.method ?? 'POST').toUpperCase();
      return [[config.url, method, pairs(config.headers), pairs(config.queryParameters), chat]];
    }
    default:
      return [config];
  }
}

/** Destinations are hashed, because a webhook's URL is a secret. */
export const destinationNames = (channel: Channel): string[] =>
  destinations(channel).map((destination) => `${channel.type} ${digest(JSON.stringify([destination]))}`);

/** One entry for each destination and event. */
export function channelEntries(channel: Channel): string[] {
  if (channel.entries) return channel.entries;
  if (!channel.type) return [`account channel ${channel.id}`];
  const events = [
    (channel.sendFailure ?? true) && 'failure',
    (channel.sendRecovery ?? true) && 'recovery',
    channel.sendDegraded && 'degraded',
    channel.sslExpiry && 'SSL expiry',
  ].filter(Boolean);
  return destinationNames(channel).flatMap((name) => events.map((event) => `${name} on ${event}`));
}

/**
 * Run-based and time-based policies are put on one scale: how long a check fails before anyone is told.
 * The account's policy is not in the project. It counts as the promptest, so only the promptest may replace it.
 */
export function escalation(owner: Settings, intervalSeconds: number, locations: number) {
  const fromAccount = owner.useGlobalAlertSettings ?? !owner.alertSettings;
  const policy = fromAccount ? {} : (owner.alertSettings ?? {});
  const { enabled = false, percentage = 10 } = policy.parallelRunFailureThreshold ?? {};
  const reminders = policy.reminders?.amount ?? 0;
  return {
    fromAccount,
    delaySeconds:
      policy.escalationType === 'TIME_BASED'
        ? (policy.timeBasedEscalation?.minutesFailingThreshold ?? 5) * 60
        : ((policy.runBasedEscalation?.failedRunThreshold ?? 1) - 1) * intervalSeconds,
    // A share that one location exceeds is no threshold at all.
    failingPercent: enabled && percentage * locations >= 100 ? percentage : 0,
    reminders,
    reminderMinutes: reminders > 0 ? (policy.reminders?.interval ?? 5) : null,
  };
}

export function windowsOver(check: CheckResource, windows: MaintenanceWindow[]): MaintenanceWindow[] {
  const tags = tagsOf(check);
  return windows.filter((window) => !window.tags?.length || window.tags.some((tag) => tags.includes(tag)));
}

/** A time with milliseconds was read from the clock, and would differ on every load. */
function moment(text: string | undefined): string {
  const date = new Date(text ?? '');
  return date.getUTCMilliseconds() === 0 ? date.toISOString() : 'a computed time';
}

export function describeWindow({
  startsAt,
  endsAt,
  repeatInterval,
  repeatUnit,
  repeatEndsAt,
}: MaintenanceWindow): string {
  const clocks = [startsAt, endsAt].filter((text) => moment(text) === 'a computed time').length;
  const minutes = Math.round((Date.parse(endsAt ?? '') - Date.parse(startsAt ?? '')) / 60_000);
  const span = clocks === 2 ? `for ${minutes} minutes` : `to ${moment(endsAt)}`;
  const repeat = repeatUnit ? `, every ${repeatInterval ?? 1} ${repeatUnit}` : '';
  return `from ${moment(startsAt)} ${span}${repeat}${repeat && repeatEndsAt ? ` until ${moment(repeatEndsAt)}` : ''}`;
}
