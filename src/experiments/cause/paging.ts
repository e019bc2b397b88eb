// A list that has come to be served in parts is shorter, and not wrong.
import { on } from '../../faults/find/routes.js';
import { isOutsideLists, lastKey, leavesOf, nodesOf, valueAt } from '../../model/json.js';
import { isControl, type PageSnapshot } from '../../model/page.js';
import type { Run } from '../../model/run.js';
import { type Call, fieldsSent } from '../../traffic/calls.js';
import { headerOf } from '../../traffic/route.js';
import type { Case } from './wrong-values.js';

const offersMore = (calls: Call[]) =>
  calls.some(
    ({ json, responseHeaders }) =>
      /rel="?next/.test(headerOf(responseHeaders, 'link') ?? '') ||
      leavesOf(json).some(
        ({ path, value }) =>
          value &&
          /^(has_?(more|next\w*)|next(_?(page|cursor|url|link|token|offset)\w*)?|(end_?)?cursor)$/i.test(lastKey(path)),
      ),
  );

const showsMoreButton = (pages: PageSnapshot[]) =>
  pages.some(({ elements }) =>
    elements.some(
      (each) => each.visible && isControl(each) && /^((load|show|view|see) (\d+ )?(more|all)|next)\b/i.test(each.text),
    ),
  );

/**
 * An answer may give only the total of its list. That alone could be a list that has lost items, so the patched check
 * must have got them all on the same route, by asking with other numbers. A 0 or a 1 may be a switch.
 */
function statesTotal(call: Call, { patched }: Case): boolean {
  const asked = fieldsSent(call).map(String);
  const now = on(patched, call.route);
  const changes = now.flatMap(fieldsSent).filter((field) => !asked.includes(String(field)));
  if (!changes.every(([, value]) => /^\d+$/.test(value)) || !changes.some(([, value]) => Number(value) > 1))
    return false;
  const fields = leavesOf(call.json).filter(isOutsideLists);
  const stated = [...call.responseHeaders.map(([, value]) => value), ...fields.map(({ value }) => value)].map(Number);
  return nodesOf(call.json)
    .filter(isOutsideLists)
    .some(({ path, value: list }) => {
      if (!Array.isArray(list)) return false;
      const items = new Set(now.flatMap(({ json }) => valueAt(json, path) ?? []).map((item) => JSON.stringify(item)));
      return items.size > list.length && stated.includes(items.size);
    });
}

export const hasMoreToShow = (run: Run, calls: Call[]): boolean =>
  offersMore(calls) || showsMoreButton(run.snapshots.slice(-1));

/** True where a list that came whole now comes in parts, so that its first part is not a wrong value. */
export const isNewlyPaged = (run: Run, calls: Call[], facts: Case): boolean =>
  (offersMore(calls) && !offersMore(facts.sealed)) ||
  (showsMoreButton(run.snapshots.slice(-1)) && !showsMoreButton(facts.baseline.snapshots)) ||
  calls.some((call) => statesTotal(call, facts));
