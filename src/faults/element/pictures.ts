// A picture says what it has to say in its name, so a selector that looks for that name asserts it.
import { isControl, nameOf, sighted } from '../../model/page.js';
import { accepts, literalsOf } from '../../model/predicate.js';
import { textConditions } from '../../model/selector.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { rewordings } from '../rewordings.js';
import { onElement } from './fault.js';
import { changedLooks } from './looks.js';

export const loosenedNames = (ground: Ground): Found[] =>
  changedLooks(ground).flatMap(({ old, now, before, required }) => {
    const [element] = sighted(ground.run.snapshots, now?.sighting);
    const [was, is] = [nameOf(before), element && nameOf(element)];
    if (!was || !is || !element || isControl(element) || !old.selector?.includes(was.text)) return [];
    const watchers = textConditions(now?.selector).filter((each) => accepts(each, is.text));
    const named = watchers.flatMap(({ args }) => literalsOf({ args: args.slice(0, 1) }));
    return rewordings(is.text, is.text, named)
      .filter(({ wrong }) => !wrong.toLowerCase().includes(was.text.toLowerCase()))
      .filter(({ wrong }) => watchers.length > 0 && watchers.every((each) => accepts(each, wrong)))
      .slice(0, 1)
      .map(({ part, to }) => {
        const effect = { type: 'attribute', nudge: 'next', part, to } as const;
        const fault = onElement(before, { ...effect, name: was.attribute });
        return tentative(onElement(element, { ...effect, name: is.attribute }), { ...required, fault });
      });
  });
