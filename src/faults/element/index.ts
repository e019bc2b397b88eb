// An element that is hidden, removed, disabled, covered or given other text.
import { show, showBoth } from '../../model/describe.js';
import { describeStep } from '../../model/steps.js';
import type { FaultKind } from '../kind.js';
import { nudge } from '../nudge.js';
import { isOnValue } from '../sources.js';
import { otherInsertions, stalledLoads } from './absent.js';
import { otherAddresses, readAddresses } from './addresses.js';
import { aimAfterAction, aimAtElements, aimAtSymptom } from './aim.js';
import { lostAriaLines } from './aria-lines.js';
import { awaitedElements } from './awaited.js';
import { bannedOnPages } from './banned.js';
import { bypassedControls, droppedControls, idleClicks } from './controls.js';
import { type ElementFault, hasNoTwin } from './fault.js';
import { ownComparisons, turnedGuards } from './guards.js';
import { pageScriptOf } from './in-page.js';
import { lostListItems, shortLists } from './list-items.js';
import { loosenedNames } from './pictures.js';
import { lostPlaces } from './places.js';
import { aimAtReads } from './reads.js';
import { relocateElement } from './relocate.js';
import { widenedSelectors } from './selector-states.js';
import { lostSelectorTexts } from './selector-texts.js';
import { soughtTexts } from './sought.js';
import { elementVariants } from './variants.js';

const CHANGES = {
  hide: 'hidden',
  show: 'shown',
  remove: 'removed',
  double: 'doubled',
  swap: 'swapped with its neighbour',
  block: 'out of reach of the pointer',
  inert: 'doing nothing when it is clicked',
  disable: 'disabled',
  enable: 'enabled',
  toggle: 'toggled',
  restyle: 'restyled',
  blur: 'losing the focus as it gets it',
  lock: 'made read-only',
  displace: 'moved out of view',
};

function describe({ effect, element, url }: ElementFault): string {
  const name = element?.name ?? 'the page';
  switch (effect.type) {
    case 'script-error':
      return `an uncaught ${effect.error ?? 'error'} in the page`;
    case 'insert':
      return `a visible <${effect.tag}> ${show(effect.copy?.shows ?? effect.text)} ${element ? `in place of ${name}` : 'added to the page'}`;
    case 'stray':
      return `another ${name} in the list, which lacks ${effect.without ? show(effect.without) : 'its words'}`;
    case 'misplace':
      return `${show(effect.words)} shown beside ${name} and not in it`;
    case 'move':
      return `${name} moved into another holder of the same kind`;
    case 'pass':
      return `the ${effect.attribute} of ${name} on its neighbour instead`;
    case 'cut':
      return `the list that begins with ${name} cut to a length of ${effect.length}`;
    case 'set':
    case 'style':
    case 'property':
      return `the ${effect.name} of ${name} ${effect.to === null ? 'gone' : `held at ${show(effect.to)}`}`;
    case 'classify':
      return `the class ${show(effect.to)} on ${name}`;
    case 'append':
      return `${show(effect.text)} added to ${name}`;
    case 'text':
    case 'url':
    case 'value':
    case 'attribute': {
      const what = { text: 'text', url: 'address', value: 'value', attribute: 'name' in effect ? effect.name : '' };
      const from = effect.part ?? (effect.type === 'text' ? element?.text : url);
      const change = from
        ? `from ${showBoth(from, effect.to ?? nudge(from, effect.nudge)).join(' to ')}`
        : `to ${effect.to === undefined ? 'a near miss' : show(effect.to)}`;
      return `the ${what[effect.type]} of ${name} changed ${change}`;
    }
    default:
      return `${name} ${CHANGES[effect.type]}`;
  }
}

const PROPOSALS = [
  droppedControls,
  bypassedControls,
  idleClicks,
  turnedGuards,
  ownComparisons,
  awaitedElements,
  loosenedNames,
  lostAriaLines,
  lostListItems,
  shortLists,
  lostSelectorTexts,
  widenedSelectors,
  lostPlaces,
  otherInsertions,
  stalledLoads,
  otherAddresses,
  readAddresses,
  bannedOnPages,
  soughtTexts,
];

export const element: FaultKind<ElementFault> = {
  kind: 'element',
  describe: (fault) =>
    describe(fault) +
    (fault.from ? ` from ${describeStep(fault.from)} on` : '') +
    (fault.from?.test ? ` in ${show(fault.from.test)}` : ''),
  aim: (view) =>
    view.targets.flatMap(([assertion, index]) => [
      ...aimAtSymptom(view, assertion, index),
      ...(isOnValue(assertion) ? aimAtReads : aimAtElements)(view, assertion, index),
    ]),
  sweep: (view, unreached) =>
    view.targets.flatMap(([assertion, index]) =>
      unreached.includes(assertion) ? aimAfterAction(view, assertion, index) : [],
    ),
  pageScript: pageScriptOf,
  // On the target, the run's own row stands among those that earlier runs have left.
  amidWords: (fault, _words, isLive) =>
    fault.element && isLive ? { ...fault, element: { ...fault.element, volatile: true } } : fault,
  widen: ({ element: aim, ...fault }, { snapshots }) =>
    aim && !aim.roughly
      ? { ...fault, element: { ...aim, roughly: true, anywhere: hasNoTwin(aim, snapshots) } }
      : undefined,
  relocate: relocateElement,
  variants: elementVariants,
  propose: (ground) => PROPOSALS.flatMap((each) => each(ground)),
};
