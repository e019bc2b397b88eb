// The incident itself, put back on a target that has been fixed: what differs between its red and its green recording.
import { diffArrays } from 'diff';
import type { Exchange, Recording } from '../model/recording.js';
import { distinct } from '../support/collections.js';
import { headerOf, isStream, parseJson, routeOf } from '../traffic/route.js';
import { tentative } from './ground.js';
import type { FaultKind } from './kind.js';

export const THE_INCIDENT = 'the incident';

/** Where a route's answer holds `find`, the red run had `put`. Without `find`, that is its whole answer. */
interface Edit {
  on: string;
  find?: string;
  put: string;
  status?: number;
  type?: string;
}

export interface IncidentFault {
  kind: 'incident';
  edits: Edit[];
}

declare module '../model/fault.js' {
  interface FaultKinds {
    incident: IncidentFault;
  }
}

const MAX_DIFFERENCES = 400;

const typeOf = ({ responseHeaders }: Exchange) => headerOf(responseHeaders, 'content-type');
const isText = (each: Exchange) => /text|json|javascript|xml/.test(typeOf(each) ?? 'text') && !isStream(each);
const piecesOf = (text: string) => text.split(/(?<=[\n>,;{}[\]])/);

/** The differences that the target's answer can take. What each run makes up is in neither, so it drops out. */
function differences(on: string, green: string, red: string, now: string): Edit[] {
  const parts = diffArrays(piecesOf(green), piecesOf(red), { maxEditLength: MAX_DIFFERENCES }) ?? [];
  return parts.flatMap((part, i) => {
    const previous = parts[i - 1];
    if (!(part.added || part.removed) || previous?.added || previous?.removed) return [];
    const changed = [part, ...parts.slice(i + 1, i + 2)];
    const text = (side: 'added' | 'removed') => changed.flatMap((each) => (each[side] ? each.value : [])).join('');
    const contexts = [3, 1, 0].map((pieces) => (pieces > 0 && previous?.value.slice(-pieces).join('')) || '');
    const before = contexts.find((each) => each + text('removed') !== '' && now.includes(each + text('removed')));
    return before === undefined ? [] : [{ on, find: before + text('removed'), put: before + text('added') }];
  });
}

function editsFor(failing: Recording, passing: Recording, target: Recording): Edit[] {
  const home = target[0] ? new URL(target[0].url).origin : null;
  /** The answer in the same place, among the requests that are most like the red one. */
  const counterpart = (recording: Recording, red: Exchange) => {
    const onRoute = (each: Exchange) => each.status > 0 && routeOf(each, home) === routeOf(red, home);
    const atUrl = (each: Exchange) => onRoute(each) && each.url === red.url;
    const withBody = (each: Exchange) => atUrl(each) && each.requestBody.equals(red.requestBody);
    const isAlike = [withBody, atUrl].find((each) => recording.some(each)) ?? onRoute;
    return recording.filter(isAlike)[failing.filter(isAlike).indexOf(red)];
  };
  const edits = failing
    .filter((red) => red.status > 0 && red.responseBody && isText(red))
    .flatMap((red): Edit[] => {
      const [green, now] = [passing, target].map((each) => counterpart(each, red));
      const [on, put] = [routeOf(red, home), String(red.responseBody)];
      const whole = { on, put, status: red.status, type: typeOf(red) };
      // A script or a style that only the red page loads.
      if (!green && !now) return /javascript|css/.test(typeOf(red) ?? '') ? [whole] : [];
      if (!green || !now || (green.status === red.status && String(green.responseBody) === put)) return [];
      if (green.status !== red.status) return [whole];
      const [was, is] = [String(green.responseBody), String(now.responseBody)];
      return was === is ? [{ on, find: was, put }] : differences(on, was, put, is);
    });
  return distinct(edits, (edit) => JSON.stringify(edit));
}

export const incident: FaultKind<IncidentFault> = {
  kind: 'incident',
  describe: ({ edits }) => `the incident put back in ${[...new Set(edits.map(({ on }) => on))].slice(0, 3).join(', ')}`,

  change:
    ({ edits }) =>
    async (real, { route }) => {
      const own = edits.filter(({ on }) => on === route);
      if (own.length === 0) return undefined;
      const answer = await real();
      const whole = own.find(({ find }) => find === undefined);
      if (whole)
        return {
          status: whole.status ?? 200,
          headers: [['content-type', whole.type ?? 'text/plain']],
          body: Buffer.from(whole.put),
        };
      const body = Buffer.from(
        own.reduce((text, { find = '', put }) => text.replace(find, () => put), String(answer.body)),
      );
      const isBroken = parseJson(answer.body) !== undefined && parseJson(body) === undefined;
      return isBroken || body.equals(answer.body) ? undefined : { ...answer, body };
    },

  propose({ incident: sealed, run }) {
    const edits = sealed ? editsFor(sealed.failing, sealed.passing, run.recording) : [];
    const about = { id: 'incident', about: THE_INCIDENT, caughtAt: sealed?.location };
    return edits.length > 0 ? [tentative({ kind: 'incident', edits }, about)] : [];
  },
};
