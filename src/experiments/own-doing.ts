// A new step between a click and the assertion on its result may bring that result about by itself. No fault in the
// asserted element shows that, since such a fault stays whatever the check does.
import { clickBefore } from '../faults/element/controls.js';
import { onElement } from '../faults/element/fault.js';
import type { Alignment, Pairing, Seen } from '../model/comparison.js';
import { sighted } from '../model/page.js';
import type { Run, Step } from '../model/run.js';
import { gestureOf, isNavigation, stepKey } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import type { RunConditions } from './runs/conditions.js';
import type { HealthyCheck } from './runs/healthy-check.js';

/** A new step that the app does not need, and with which an assertion holds although the click before it did nothing. */
export interface OwnDoing {
  step: Step;
  click: Step;
  assertion: Seen;
  /** The run that shows it. */
  run: string;
}

interface Sides {
  pairing: Pairing;
  steps: Alignment;
  run: Run;
}

type Suspect = Omit<OwnDoing, 'run'> & { between: Step[] };

const acts = (step: Step) => !!gestureOf(step) || isNavigation(step) || /\.(hover|focus)$/.test(step.call);

/** The first assertion after each new step that follows one of the original's clicks. */
function suspectsIn({ pairing, steps }: Sides): Suspect[] {
  const suspects = pairing.pairs.flatMap(({ sealed, now: assertion }) => {
    const click = clickBefore(sealed, steps)?.now;
    if (!assertion || !click) return [];
    const between = steps.added.filter((each) => acts(each) && each.at > click.at && each.at <= assertion.at);
    const step = between.at(-1);
    return step ? { step, click, assertion, between } : [];
  });
  return distinct(suspects, ({ step }) => stepKey(step));
}

export async function ownDoings(sides: Sides, patched: HealthyCheck): Promise<OwnDoing[]> {
  const { run, pairing } = sides;
  const tried = suspectsIn(sides).map(async ({ between, ...suspect }): Promise<OwnDoing[]> => {
    const [control] = sighted(run.snapshots, suspect.click.sighting);
    if (!control) return [];
    const others = [...pairing.pairs.flatMap(({ now }) => now ?? []), ...pairing.added];
    const mutant = patched.mutant(
      'delete',
      others.filter((each) => each !== suspect.assertion),
    );
    const play = (title: string, conditions: RunConditions, onTarget = false) =>
      patched.play(
        { mutant, ...conditions },
        { purpose: 'control', title: `One assertion, ${title}`, expected: 'any' },
        onTarget,
      );
    const fault = onElement(control, { type: 'inert' });
    const without = between.map(({ call, stack }) => ({ call, stack }));

    const dead = await play('after a click that does nothing', { fault });
    if (dead.outcome !== 'green' || !dead.delivered) return [];
    if ((await play('without the new steps', { without })).outcome !== 'green') return [];
    const bare = await play('without the new steps and after a click that does nothing', {
      fault,
      without,
      alone: true,
    });
    if (bare.outcome !== 'red' || !bare.delivered) return [];
    // A replay shows a new step what the click had led to, even where it was never made.
    const live = await play('after a click that does nothing', { fault }, true);
    return live.outcome === 'green' && live.delivered ? [{ ...suspect, run: live.id }] : [];
  });
  return (await Promise.all(tried)).flat();
}
