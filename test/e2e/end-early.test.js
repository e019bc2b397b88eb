// Runs that end early, through the real harness, proxy and browser.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { openSite } from '../../dist/project/workspace/workspace.js';
import { Scene } from '../../dist/proxy/scene.js';
import { Project } from '../../dist/runners/project.js';
import { folder, ROOT } from '../support/cli.js';
import { serve } from '../support/shop.js';

/** The limit of an assertion or action in a run that must end early. Waiting it out would fail the test. */
const LIMIT_MS = 600_000;
const DONE = "await expect(page.locator('p')).toHaveText('done');";
const CLICK = "await page.getByRole('button').click();";

/** Each is [the page's markup and script, the test's body, what the failure says]. */
const CERTAIN = {
  'wrong text': ['', DONE, /toHaveText[\s\S]*Received: +"waiting"[\s\S]*600000ms/],
  'wrong text beside a ticking clock and a distant timer': [
    '<i></i><script>setInterval(() => { document.querySelector("i").textContent = Date.now(); }, 100_000); setTimeout(done, 700_000)</script>',
    DONE,
    /toHaveText/,
  ],
  'wrong text beside a spinner': [
    '<script>document.querySelector("p").animate({ rotate: ["0deg", "360deg"] }, { duration: 900, iterations: Infinity })</script>',
    DONE,
    /toHaveText/,
  ],
  'wrong text beside a stream of the page that is never closed': [
    '<script>new ReadableStream().getReader().read().then(done)</script>',
    DONE,
    /toHaveText/,
  ],
  'wrong text beside a file reader that never reads': ['<script>new FileReader()</script>', DONE, /toHaveText/],
  "wrong text beside a development server's socket": [
    '<script>new WebSocket("/quiet", "vite-hmr")</script>',
    DONE,
    /toHaveText/,
  ],
  'a missing button': ['', CLICK, /locator\.click: Timeout 600000ms exceeded[\s\S]*waiting for getByRole/],
  'a disabled button': ['<button disabled>Go</button>', CLICK, /Timeout 600000ms exceeded/],
  'a covered button': ['<button style="pointer-events: none">Go</button>', CLICK, /Timeout 600000ms exceeded/],
  'a button that goes while the harness looks at it': [
    '<button style="pointer-events: none">Go</button><script>HTMLButtonElement.prototype.matches = function () { this.remove(); }</script>',
    CLICK,
    /Timeout 600000ms exceeded/,
  ],
  'a missing item to drag': ['', "await page.locator('li').dragTo(page.locator('p'));", /Timeout 600000ms exceeded/],
  'a response that never comes': ['', "await page.waitForResponse('**/none');", /Timeout 600000ms exceeded/],
  'a missing button that would open a tab': [
    '',
    `page.waitForEvent('popup', { timeout: 0 }).catch(() => {}); ${CLICK}`,
    /locator\.click: Timeout 600000ms/,
  ],
  'an address that never comes': ['', "await page.waitForURL('**/none', { timeout: 600_000 });", /Timeout 600000ms/],
  'a poll of the page': [
    '',
    "await expect.poll(() => page.locator('p').allTextContents(), { intervals: [200_000] }).toEqual(['done']);",
    /waiting/,
  ],
  'a retried block': ['', `await expect(async () => { ${DONE} }).toPass({ timeout: 1_500_000 });`, /toHaveText/],
  'a check that forgives a quick time-out': [
    '',
    `const [a, b] = [Date.now(), performance.now()];
    await expect(page.locator('p')).toHaveText('done').catch((error) => {
      if (Date.now() - a > 599_000 && performance.now() - b > 599_000) throw error;
    });`,
    /toHaveText/,
  ],
  'a check that reads the precise clock at a fraction of a millisecond': [
    '',
    `setTimeout(() => process.hrtime(), 300_000.5); ${DONE}`,
    /^[^\n]*toHaveText/,
  ],
  'a missing button on a page whose date the check has fixed': [
    '',
    "await page.clock.setFixedTime(0); await page.reload(); await page.getByRole('button').click({ timeout: 40_000 });",
    /Timeout 40000ms exceeded/,
  ],
  'a timer on a clock that the check has stopped': [
    '<script>setTimeout(done, 3000)</script>',
    `await page.clock.install({ time: 0 }); await page.clock.pauseAt(60_000); await page.reload();
    await expect(page.locator('p')).toHaveText('done', { timeout: 40_000 });`,
    /toHaveText/,
  ],
  "the test's own limit": ['', "await page.getByRole('button').click({ timeout: 0 });", /Test timeout of 3000000ms/],
};

/** `/job` says "done" only from a second after the page was first loaded, by the server's own clock. */
const POLL =
  'const ask = () => fetch("job").then((answer) => answer.text()).then((text) => text === "done" && done());';
const MISS = "await expect(page.locator('p')).toHaveText('done', { timeout: 1100 }).catch(() => {});";
const SLOW = {
  'a late timer': ['<script>setTimeout(done, 900)</script>', DONE],
  'a chain of timers that reads the clock': [
    '<script>const end = Date.now() + 900; (function wait() { Date.now() < end ? setTimeout(wait, 70) : done(); })()</script>',
    DONE,
  ],
  'a late timer on a page whose date the check has fixed': [
    '<script>setTimeout(() => Date.now() === 5 && done(), 900)</script>',
    `await page.clock.setFixedTime(5); await page.reload(); ${DONE}`,
  ],
  'a timer that the check has run part of the way': [
    '<script>setTimeout(done, 60_000)</script>',
    `await page.clock.install(); await page.reload(); await page.clock.runFor(59_000); ${DONE}`,
  ],
  'a message that is soon withdrawn': [
    '<script>setTimeout(done, 700); setTimeout(() => document.querySelector("p").remove(), 1900)</script>',
    DONE,
  ],
  'a page that asks the server a second time': [`<script>${POLL} ask(); setTimeout(ask, 1500)</script>`, DONE],
  'a delayed response': ['<script>fetch("slow").then(done)</script>', DONE],
  'a stream': ['<script>new EventSource("stream").onmessage = done</script>', DONE],
  "a page's own stream that a response fills": [
    '<script>new ReadableStream({ pull: (out) => fetch("slow").then(() => out.close()) }).getReader().read().then(done)</script>',
    DONE,
  ],
  'a file that is read': [
    '<script>Object.assign(new FileReader(), { onload: done }).readAsText(new Blob([new Uint8Array(5e7)]))</script>',
    DONE,
  ],
  'a socket': ['<script>new WebSocket("/late").onmessage = done</script>', DONE],
  'an animation': [
    '<script>document.querySelector("p").animate({ opacity: [0, 1] }, 900).finished.then(done)</script>',
    DONE,
  ],
  'something that blinks': [
    '<script>document.querySelector("p").animate({ visibility: ["hidden", "hidden", "visible"] }, { duration: 2000, iterations: Infinity })</script>',
    "await expect(page.locator('p')).toBeVisible();",
  ],
  'a worker': [
    '<script>new Worker(URL.createObjectURL(new Blob(["setTimeout(() => postMessage(1), 900)"]))).onmessage = done</script>',
    DONE,
  ],
  'a timer in a frame': ['<iframe srcdoc="<script>setTimeout(parent.done, 900)</script>"></iframe>', DONE],
  'an idle network': ['', "await page.waitForLoadState('networkidle');"],
  'a tab that opens late': [
    `<button onclick="setTimeout(() => window.open('job'), 900)">Go</button>`,
    `const opened = page.waitForEvent('popup'); ${CLICK} await opened;`,
  ],
  'a refresh': ['<meta http-equiv="refresh" content="1; url=job">', "await page.getByText('done').waitFor();"],
  'a button that is enabled late': [
    '<button disabled onclick="this.textContent += 1">Go</button><script>setTimeout(() => { document.querySelector("button").disabled = false; }, 900)</script>',
    `${CLICK} expect(await page.getByRole('button').textContent()).toBe('Go1');`,
  ],
  'a button that is uncovered late, and is pressed once': [
    `<button>Go</button><div style="position: fixed; inset: 0"></div><script>
      addEventListener('pointerdown', () => { document.querySelector('p').textContent += '!'; }, true);
      setTimeout(() => document.querySelector('div').remove(), 1400);
    </script>`,
    `${CLICK} await page.waitForTimeout(300); expect(await page.textContent('p')).toBe('waiting!');`,
  ],
  'a button that is enabled late, and is pressed once': [
    `<button disabled>Go</button><script>
      addEventListener('pointerdown', () => { document.querySelector('p').textContent += '!'; }, true);
      setTimeout(() => { document.querySelector('button').disabled = false; }, 2000);
    </script>`,
    `${CLICK} await page.waitForTimeout(300); expect(await page.textContent('p')).toBe('waiting!');`,
  ],
  'a slow click that takes its own button out of sight, as one that opens a menu does': [
    `<button style="margin: 40vh 40vw" onclick="done()">Go</button>
    <script>addEventListener('pointermove', ({ x }) => { document.querySelector('button').ariaHidden = x > 0; })</script>`,
    `await page.getByRole('button').click({ steps: 90, timeout: 0 }); ${DONE}`,
  ],
  'a button under a bar until the page scrolls': [
    '<div style="position: fixed; inset: 0 0 60% 0"></div><div style="height: 150vh"></div><button>Go</button><div style="height: 150vh"></div><script>scrollTo(0, document.querySelector("button").offsetTop - 20)</script>',
    CLICK,
  ],
  "a timer of the check's own": [
    '',
    `require('node:timers/promises').setTimeout(900).then(() => page.evaluate('done()')); ${DONE}`,
  ],
  "a request of the check's own": ['', `fetch(page.url() + 'slow').then(() => page.evaluate('done()')); ${DONE}`],
  'a caught time-out and then a reload': [
    '',
    `${MISS} await page.goto(page.url() + 'job'); expect(await page.textContent('body')).toBe('done');`,
  ],
  'a caught time-out and then a request': [
    '',
    `${MISS} expect(await (await fetch(page.url() + 'job')).text()).toBe('done');`,
  ],
  'a block that reloads until it passes': [
    '',
    `const job = page.url() + 'job';
    await expect(async () => {
      await page.goto(job);
      await expect(page.locator('body')).toHaveText('done', { timeout: 600 });
    }).toPass({ timeout: 4000 });`,
  ],
  'a poll that a late timer satisfies': [
    '<script>setTimeout(done, 900)</script>',
    "await expect.poll(() => page.locator('p').textContent()).toBe('done');",
  ],
};

/** On a replay, a poll may run a script too. */
const BY_SCRIPT =
  "await expect.poll(() => page.locator('p').evaluate((p) => p.textContent), { intervals: [200_000] }).toBe('done');";
const ON_A_REPLAY = {
  'a poll by script': ['', BY_SCRIPT],
  'a poll by script that a late timer satisfies': ['<script>setTimeout(done, 300_000)</script>', BY_SCRIPT],
};

const CASES = Object.entries({ ...CERTAIN, ...SLOW, ...ON_A_REPLAY });
const spec = `const { expect, test } = require('@playwright/test');
test.afterEach(async ({ page }, { title }) => { if (title.endsWith('has stopped')) await page.clock.resume(); await page.evaluate(() => new Promise((done) => setTimeout(done, 1))); });
${CASES.map(([title, [, body]], i) => `test(${JSON.stringify(title)}, async ({ page }) => { await page.goto('/${i}/'); ${body.replaceAll('\n', ' ')} });`).join('\n')}
const stuck = (page) => { expect(process.pid).toBeTruthy(); return page.getByRole('button').click({ timeout: 0 }); };
test('times out', ({ page }) => stuck(page));
test('times out and goes on', ({ page }) => stuck(page).catch(() => new Promise((done) => setTimeout(done, 60_000))));
`;
const config = `module.exports = { timeout: ${5 * LIMIT_MS}, expect: { timeout: ${LIMIT_MS} }, use: { actionTimeout: ${LIMIT_MS} } };`;

function app() {
  const loaded = new Map();
  const server = http.createServer((request, response) => {
    const [, index, action] = request.url.split('/');
    const html = (body) => response.writeHead(200, { 'content-type': 'text/html' }).end(body);
    if (action === 'job') return html(Date.now() - loaded.get(index) >= 1000 ? 'done' : 'working');
    if (action === 'slow') return setTimeout(html, 900, 'done');
    if (action === 'stream') {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n');
      return setTimeout(() => response.write('data: done\n\n'), 900);
    }
    loaded.set(index, Date.now());
    const done = '<script>function done() { document.querySelector("p").textContent = "done"; }</script>';
    return html(`<!doctype html><p>waiting</p>${done}${CASES[index]?.[1][0] ?? ''}`);
  });
  new WebSocketServer({ server }).on('connection', (socket) => {
    socket.on('error', () => {});
    setTimeout(() => socket.send('done'), 900);
  });
  return server;
}

const sockets = folder();
let target;
let project;
let tests;
let runs = 0;

beforeAll(async () => {
  target = await serve(app());
  const files = new Map(
    Object.entries({ 'package.json': '{}', 'playwright.config.js': config, 'waits.spec.js': spec }).map(
      ([name, text]) => [name, Buffer.from(text)],
    ),
  );
  const env = { ENVIRONMENT_URL: target.url };
  project = new Project(files, openSite(files, { lender: ROOT, env, isolation: 'process', hide: [], sockets }));
  project.playwright.warmUp();
  ({ tests } = await project.specs(['waits.spec.js']));
});

afterAll(async () => {
  await project.close();
  target.stop();
  fs.rmSync(sockets, { recursive: true });
});

async function run(title, how = {}) {
  runs += 1;
  const socket = path.join(sockets, String(runs));
  const scene = new Scene({ network: { home: target.url, aliases: [], allowed: [], headers: {} } });
  await scene.listen(socket);
  const check = project.checkOf(
    title,
    tests.filter((each) => each.title === title),
  );
  return project
    .run(check, { socket, endEarly: true, ...how, onActivity() {}, onInsecure() {} })
    .finally(() => scene.close());
}

describe('a run with limits of ten minutes fails at once, as it would at the limit', () => {
  test.each(Object.keys(CERTAIN))(
    '%s',
    async (title) => {
      const { outcome, failure } = await run(title);
      expect(outcome).toBe('red');
      expect(failure.message).toMatch(CERTAIN[title][2]);
      expect(failure.location).toEqual({ file: 'waits.spec.js', line: 3 + Object.keys(CERTAIN).indexOf(title) });
    },
    30_000,
  );
});

test('on a replay, a poll by script takes no real time, whether it fails or not', async () => {
  const outcomes = [];
  for (const title of Object.keys(ON_A_REPLAY)) outcomes.push((await run(title, { timeless: true })).outcome);
  expect(outcomes).toEqual(['red', 'green']);
}, 30_000);

test('a worker goes on to the next run after a test has timed out, unless the test is still at work', async () => {
  const workerOf = async (title) => (await run(title)).assertions[0].received;
  const first = await workerOf('times out');
  expect(await workerOf('times out and goes on')).toBe(first);
  expect(await workerOf('times out')).not.toBe(first);
}, 60_000);

describe('a slow success is not turned into a failure', () => {
  const titles = Object.keys(SLOW);
  const lanes = [0, 1, 2].map((lane) => titles.filter((_title, i) => i % 3 === lane));
  const results = new Map();
  // These mostly wait, so three go at a time.
  beforeAll(() =>
    Promise.all(
      lanes.map(async (lane) => {
        for (const title of lane) results.set(title, await run(title));
      }),
    ),
  );
  test.each(titles)('%s', (title) => {
    expect(results.get(title).failure?.message).toBeUndefined();
    expect(results.get(title).outcome).toBe('green');
  });
});
