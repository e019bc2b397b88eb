import { shapeOf, wordsOf } from '../support/likeness.js';
import { selectorText } from './describe.js';
import type { Step } from './run.js';

type Call = Pick<Step, 'call' | 'selector' | 'detail'>;

const GESTURES = {
  pointer: /^Frame\.(click|dblclick|tap|check|uncheck)$/,
  choice: /^Frame\.(selectOption|setInputFiles)$/,
  typing: /^Frame\.(fill|type)$/,
  key: /^(Frame\.press|Page\.keyboardPress)$/,
};

/** What a user does in this step. Undefined for a read, a wait, a navigation or a request. */
export const gestureOf = ({ call }: Call): string | undefined =>
  Object.entries(GESTURES).find(([, calls]) => calls.test(call))?.[0];

/** An option's label may gain or lose words, such as a price, and stay the same option. */
export function alikeChoice(a: string, b: string): boolean {
  const [fewer = [], more = []] = [a, b].map((each) => [...wordsOf(each)]).sort((x, y) => x.length - y.length);
  return fewer.every((word) => more.includes(word));
}

export const isNavigation = ({ call }: Call): boolean => /\.(goto|reload|goBack|goForward)$/.test(call);

/** True for any step by which a user moves a page on, be it with no element named. */
export const isUsersStep = (step: Call): boolean =>
  !!gestureOf(step) || isNavigation(step) || /^Page\.(mouse(Click|Up)|keyboard(Type|InsertText))$/.test(step.call);

export const isRead = ({ call }: Call): boolean =>
  /\.(innerText|textContent|innerHTML|inputValue|getAttribute|is[A-Z]\w+|queryCount|eval\w+|waitFor\w+|querySelector\w*)$/.test(
    call,
  );

export const runsScript = ({ call }: Call): boolean => /\.(eval\w+|addInitScript|waitForFunction)$/.test(call);

const WRITES_PAGE =
  /\.(innerHTML|outerHTML|innerText|textContent|nodeValue|value|checked|disabled|hidden|className|dataset\.\w+|fetch|XMLHttpRequest|WebSocket|EventSource|style(\.\w+)?)\s*=(?!=)|\.(remove|replaceChildren|replaceWith|append(Child)?|prepend|insertAdjacent\w+|(set|remove|toggle)Attribute|dispatchEvent|click|submit|requestSubmit|setProperty|write|(?<=Object\.)assign(?!\(\s*\{))\(/;

/** The property or method by which a script changes the page. */
export function pageWriteIn(step: Call): string | undefined {
  const write = runsScript(step) ? WRITES_PAGE.exec(step.detail ?? '') : null;
  return write ? String(write[1] ?? write[3]) : undefined;
}

export const scrolls = (step: Call): boolean =>
  /\.(scrollIntoViewIfNeeded|mouseWheel)$/.test(step.call) ||
  (runsScript(step) && /\bscroll(To|By|IntoView|Top)\b/.test(step.detail ?? ''));

export const isClick = ({ call }: Call): boolean => /^Frame\.(click|tap)$/.test(call);

/** True for a script that names the clipboard, and for the keys that paste. */
export const usesClipboard = (step: Call): boolean =>
  (gestureOf(step) === 'key' ? /\+(Key)?V$/i : /\.clipboard\b/).test(step.detail ?? '');

/** The same for the same step in any run, whatever ids it made and wherever the target is. */
export const stepKey = ({ call, selector, detail = '' }: Call): string =>
  `${call} ${shapeOf(selector ?? detail.replace(/https?:\/\/[^/\s]+/, ''))}`;

/** Finds the times that a step's test takes it. */
export const isLike =
  (step: Call & Pick<Step, 'test'>) =>
  (each: Call & Pick<Step, 'test'>): boolean =>
    each.test === step.test && stepKey(each) === stepKey(step);

/** Names a step that moves a page on. Undefined for any other step. */
export const actionKey = ({ call, selector, detail }: Call): string | undefined =>
  /\.(click|dblclick|tap|press|check|selectOption|goto|reload|goBack|goForward)$/.test(call)
    ? `${call} ${shapeOf(selector ?? detail ?? '')}`
    : undefined;

export const describeStep = ({ call, selector, detail = '' }: Call): string =>
  `${call.replace(/^\w+\./, '')}(${selector ? selectorText(selector) : detail.replace(/\s+/g, ' ').slice(0, 80)})`;

/** The texts that some steps type. */
export const typedIn = (steps: Call[]): string[] =>
  steps.flatMap((step) => (gestureOf(step) === 'typing' && step.detail) || []);
