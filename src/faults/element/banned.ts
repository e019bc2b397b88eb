// A text that an assertion bans, put into the part of the page that it read.
import { sighted } from '../../model/page.js';
import { fold } from '../../model/predicate.js';
import { isRead } from '../../model/steps.js';
import { bansIn } from '../bans.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { onElement } from './fault.js';

export const bannedOnPages = (ground: Ground): Found[] =>
  bansIn(ground).flatMap(({ sealed, read, banned, likeliest, required }) => {
    const { baseline, run } = ground;
    const whole = fold(read);
    const onTarget = run.snapshots.flatMap(({ elements }) => elements);
    return baseline.steps
      .filter((step) => step.test === sealed.test && isRead(step))
      .flatMap(({ sighting }) => {
        const [root] = sighted(baseline.snapshots, sighting);
        const page = baseline.snapshots[sighting?.snapshot ?? -1]?.elements ?? [];
        const parents = new Set(page.map(({ parent }) => parent));
        const pieces = page.flatMap((old, i) => {
          const wasRead =
            `${old.path}/`.startsWith(`${root?.path}/`) &&
            old.visible &&
            !parents.has(i) &&
            !!old.text &&
            whole.includes(old.text);
          const shown = wasRead && onTarget.findLast(({ tag, text }) => tag === old.tag && text === old.text);
          return shown ? { old, shown } : [];
        });
        const isWatched = ({ old }: (typeof pieces)[number]) =>
          baseline.faults.some(({ fault }) => 'element' in fault && fault.element?.path === old.path);
        const free = pieces.filter((each) => !isWatched(each));
        return likeliest(free.length > 0 ? free : pieces, ({ old }) => old.text);
      })
      .slice(0, 2)
      .flatMap(({ old, shown }) =>
        banned.map((text) => {
          const effect = { type: 'append', text } as const;
          return tentative(onElement(shown, effect), { ...required, fault: onElement(old, effect) });
        }),
      );
  });
