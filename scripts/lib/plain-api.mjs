#!/usr/bin/env node
// Runs one API check of the Checkly project in the working folder, as Checkly's docs describe it, and exits 1 if it is
// red. It shares no code with verify-fix, so that it can check a label. The file holds `checkly debug parse-project`.
//   node plain-api.mjs FILE LOGICAL_ID
import assert from 'node:assert';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { JSONPath } from 'jsonpath-plus';

const { resources } = JSON.parse(fs.readFileSync(process.argv[2], 'utf8')).payload;
const find = (id) => resources.find(({ logicalId }) => logicalId === id)?.payload;
const check = find(process.argv[3]);
const group = find(check.groupId?.ref) ?? {};
const defaults = group.apiCheckDefaults ?? {};
const listed = (name) => [...(defaults[name] ?? []), ...(check.request[name] ?? [])];
const record = (pairs) => Object.fromEntries(pairs.map(({ key, value }) => [key, value]));
Object.assign(process.env, record([...(group.environmentVariables ?? []), ...(check.environmentVariables ?? [])]));
const variable = (name) => ({ GROUP_BASE_URL: defaults.url, $UUID: randomUUID(), ...process.env })[name];
const filled = (text) => text?.replace(/\{\{\{?([\w$]+)\}?\}\}/g, (_, name) => filled(variable(name)) ?? '');

const request = { ...check.request, headers: record(listed('headers')) };
request.queryParameters = record(listed('queryParameters'));
const AsyncFunction = (async () => {}).constructor;
const runScript = (source, file, response) =>
  new AsyncFunction('require', 'request', 'response', source ?? '')(
    createRequire(path.resolve(file ?? 'script.js')),
    request,
    response,
  );

for (const owner of [group, check]) await runScript(owner.localSetupScript, owner.setupScriptPath);
const url = new URL(filled(request.url));
for (const [key, value] of Object.entries(request.queryParameters)) url.searchParams.set(key, filled(value));
const headers = new Headers(Object.entries(request.headers).map(([key, value]) => [key, filled(String(value))]));
const { username, password } = request.basicAuth ?? {};
if (username) headers.set('authorization', `Basic ${btoa(filled(`${username}:${password}`))}`);
const answer = await fetch(url, {
  method: request.method,
  headers,
  body: filled(request.body) || undefined,
  redirect: request.followRedirects === false ? 'manual' : 'follow',
});
const response = { statusCode: answer.status, headers: Object.fromEntries(answer.headers), body: await answer.text() };
for (const owner of [check, group]) await runScript(owner.localTearDownScript, owner.tearDownScriptPath, response);

const captured = (text, pattern) => (pattern ? (text?.match(pattern)?.slice(1, 2) ?? []) : [text ?? []].flat());
const SOURCES = {
  STATUS_CODE: () => [answer.status],
  JSON_BODY: ({ property }) => JSONPath({ path: property, json: JSON.parse(response.body) }),
  TEXT_BODY: ({ property }) => captured(response.body, property),
  HEADERS: ({ property, regex }) => captured(response.headers[property.toLowerCase()], regex),
};
const COMPARISONS = {
  EQUALS: (value, target) => String(value) === target,
  CONTAINS: (value, target) => String(value).includes(target),
  HAS_KEY: (value, target) => Object.hasOwn(value, target),
  HAS_VALUE: (value, target) => Object.values(value).map(String).includes(target),
  EMPTY: (value) => value === null || value.length === 0,
  NULL: (value) => value === null,
  GREATER_THAN: (value, target) => Number(value) > Number(target),
  LESS_THAN: (value, target) => Number(value) < Number(target),
};

assert(answer.status < 400 || check.shouldFail, `the status is ${answer.status}`);
for (const assertion of listed('assertions')) {
  const { source, property, comparison, target } = assertion;
  const [, prefix, name] = /^(NOT_|IS_)?(.*)/.exec(comparison);
  const values = SOURCES[source](assertion);
  const holds = (value) => COMPARISONS[name](value, target) !== (prefix === 'NOT_');
  assert(values.length > 0 && values.every(holds), `${property || source} ${comparison} ${target}: got ${values}`);
}
