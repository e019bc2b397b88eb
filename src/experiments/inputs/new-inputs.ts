// What a repair newly spells out in its requests. A red original cannot show what the app does without it.
import { findRoutes, on, type Traffic } from '../../faults/find/routes.js';
import type { Relocated } from '../../faults/ground.js';
import { fieldText } from '../../faults/value/fault.js';
import type { Files, Json } from '../../model/common.js';
import type { CodeChange } from '../../model/comparison.js';
import { isLeaf, valueAt } from '../../model/json.js';
import { distinct } from '../../support/collections.js';
import { type Call, callsOf, isHealthy } from '../../traffic/calls.js';
import { chosenIn, describesTransfer, type Sent, valuesSent, without } from '../../traffic/sent.js';
import type { HealthyCheck } from '../runs/healthy-check.js';
import { timesSpelled } from '../sources/words.js';

export type NewInput = { route: string; run: string } & (
  | {
      kind: 'value';
      name: string;
      /** What the app answers without it, where it takes the request and gives another value. */
      otherwise?: { field: string; from: Json; to: Json };
    }
  /** The app refuses the original's credential. `isOpen` where it answers the patched check with none at all. */
  | { kind: 'credential'; isOpen: boolean }
);

interface Sides {
  before: Files;
  patched: HealthyCheck;
  traffic: Traffic;
  code: CodeChange;
  faults: Relocated[];
}

/** The check's own requests on one route: as sealed, as the original makes them now, and as patched. */
interface Requests {
  route: string;
  sealed: Call[];
  original: Call[];
  now: Call[];
}

const isSpelledIn = (files: Files) => (sent: Sent) => [...files.values()].some((text) => text.includes(sent.value));

/** Offers a route's requests to the target without some of their values, in a run of the patched check. */
async function offer({ patched }: Sides, route: string, what: string, isLeftOut: (sent: Sent) => boolean) {
  const label = { purpose: 'control', title: `With ${route} first offered without ${what}`, expected: 'any' } as const;
  const run = await patched.play({ detour: { route, to: without(isLeftOut) }, endEarly: true }, label, true);
  const calls = callsOf(run.recording, patched.runner.network.home);
  const offers = on(calls, route).filter((call) => !valuesSent(call).some(isLeftOut));
  return { run, calls, isTaken: offers.length > 0 && offers.every(isHealthy) };
}

/** A value that the original watches, and in whose place these answers hold another. */
function otherValueIn(calls: Call[], faults: Relocated[]) {
  return faults.flatMap((each) => {
    if (each.state !== 'found' || each.changed || each.required.tentative || each.fault.kind !== 'value') return [];
    const { route, field, value: from, volatile } = each.fault;
    if (volatile || field.in !== 'json') return [];
    const values = on(calls, route).map(({ json }) => valueAt(json, field.path));
    const to = values.at(-1);
    return to === undefined || to === null || !isLeaf(to) || values.includes(from)
      ? []
      : { field: fieldText(field), from, to };
  })[0];
}

function newValues({ route, sealed, original, now }: Requests, sides: Sides): Promise<NewInput>[] {
  const { before, patched, code, faults } = sides;
  const [known, after] = [chosenIn(sealed), patched.subject.project.files];
  const isNew = ({ name, value }: Sent) =>
    !known.some((each) => each.name === name) &&
    timesSpelled(name, after, code.files, 'gi') > timesSpelled(name, before, code.files, 'gi') &&
    timesSpelled(value, after, code.files) > timesSpelled(value, before, code.files);
  // An original that the app answers shows by itself what comes without them.
  const added = original.some(isHealthy) ? [] : distinct(chosenIn(now).filter(isNew), ({ name }) => name);
  return added.map(async ({ name }): Promise<NewInput> => {
    const { run, calls, isTaken } = await offer(sides, route, `\`${name}\``, (each) => each.name === name);
    const otherwise = isTaken && run.outcome === 'red' ? otherValueIn(calls, faults) : undefined;
    return { kind: 'value', route, name, run: run.id, otherwise };
  });
}

/** What no source spells out is a variable, a signature or a token. One in a body may be what signs in. */
async function credential({ route, original, now }: Requests, sides: Sides): Promise<NewInput[]> {
  const [wasSpelled, isSpelled] = [isSpelledIn(sides.before), isSpelledIn(sides.patched.subject.project.files)];
  const isRefused = !chosenIn(original.filter(({ status }) => status === 401)).every(wasSpelled);
  const inBodies = chosenIn(now.map((call) => ({ ...call, url: new URL('?', call.url).href })));
  if (!isRefused || !now.every(isHealthy) || !inBodies.filter(({ place }) => place === 'field').every(isSpelled))
    return [];
  const isSecret = (sent: Sent) => !describesTransfer(sent) && !isSpelled(sent);
  const { run, isTaken } = await offer(sides, route, 'a credential', isSecret);
  return [{ kind: 'credential', route, run: run.id, isOpen: isTaken && run.outcome === 'green' }];
}

/** Tries the patched check without each new constant of its own requests, and without its credentials. */
export async function newInputs(sides: Sides): Promise<NewInput[]> {
  const { traffic, code } = sides;
  if (traffic.originalGreen || code.files.length === 0) return [];
  const own = (calls: Call[], route: string) => on(calls, route).filter(({ direct }) => direct);
  const tried = [...findRoutes(traffic)].flatMap(([was, place]) => {
    if (place.state !== 'found') return [];
    const { route } = place;
    const [sealed, original, now] = [own(traffic.sealed, was), own(traffic.original, was), own(traffic.patched, route)];
    const requests = { route, sealed, original, now };
    return sealed.some(isHealthy) && now.length > 0 ? [...newValues(requests, sides), credential(requests, sides)] : [];
  });
  return (await Promise.all(tried)).flat();
}
