// `watchPage` is sent to the browser as source text, so it may use only its arguments and the DOM.
import type { Json } from '../../model/common.js';
import type { Nudge } from '../../model/fault.js';
import { nudge } from '../nudge.js';
import type { ElementFault, Markup } from './fault.js';
import { pageAddress } from './previews.js';

type Nudger = (value: Json, how: Nudge) => Json | undefined;

/** Keeps a fault applied for as long as the page lives. */
function watchPage(report: () => void, fault: ElementFault, nudge: Nudger, addressOf: typeof pageAddress): void {
  const { effect, element: aim } = fault;
  const fold = (text: string | null) => (text ?? '').replace(/\s+/g, ' ').trim();
  const textOf = (element: Element) => fold(element.textContent).slice(0, 400);
  const shape = (text: string) => (aim?.volatile ? text.replace(/[\w-]*\d[\w-]*/g, '9') : text);
  const written = new WeakMap<object, string>();

  /** The elements at the fault's path. With `free`, that step of it, or each, may be any of its siblings. */
  const along = (steps: string[], free: number | 'each' = -1): Element[] =>
    steps.reduce<ParentNode[]>(
      (nodes, step, i) =>
        nodes.flatMap((node): ParentNode[] => {
          const [, tag, position] = /^(.*):(\d+)$/.exec(step) ?? [];
          if (!tag) return [(node as Element).shadowRoot ?? []].flat();
          const children = Array.from(node.children).filter((child) => child.localName === tag);
          return i === free || free === 'each' ? children : children.slice(Number(position) - 1, Number(position));
        }),
      [document],
    ) as Element[];

  const isMostly = (text: string, healthy: string) => {
    const pieces = healthy.match(/.{1,4}/g) ?? [];
    const kept = pieces.filter((piece) => text.includes(piece)).length / pieces.length;
    const hasPart = !('part' in effect) || text.includes(effect.part ?? '');
    return kept >= 0.6 && text.length < healthy.length * 1.6 && hasPart;
  };

  const isIt = (element: Element) => {
    if (!aim) return false;
    // What takes an element out of use must not wait for its text, or the check could look first.
    const [name = '', value] = ['hide', 'disable', 'block'].includes(effect.type) ? (aim.mark ?? []) : [];
    if (value !== undefined && element.getAttribute(name) === value) return true;
    const text = textOf(element);
    return shape(text) === shape(aim.text.slice(0, 400)) || (!!aim.roughly && isMostly(text, aim.text));
  };

  let standIn: Element | undefined;
  /** The row that a run makes stands among those of earlier runs, each time in another place, so all but the `spared` are taken. */
  const find = (): HTMLElement[] => {
    if (aim?.notAt?.includes(addressOf(location.href))) return [];
    const steps = aim?.path.split('/') ?? [];
    const isRow = (step: string) => /^(li|tr|article):/.test(step);
    const isRepeated = (_step: string, i: number) =>
      i > 1 && along(steps, i).filter(isIt).length > along(steps).filter(isIt).length;
    const isMade = aim?.volatile && /\p{L}{3}/u.test(aim.text) && !['double', 'swap'].includes(effect.type);
    const row = isMade ? steps.findLastIndex(steps.some(isRow) ? isRow : isRepeated) : -1;
    const isSpared = (element: Element | null): boolean =>
      !!element && (!!aim?.spared?.includes(textOf(element)) || isSpared(element.parentElement));
    const found = along(steps, row).filter((each) => isIt(each) && !isSpared(each));
    if (found.length > 0 || !aim?.roughly) return found as HTMLElement[];
    if ('counted' in effect && aim.mark) {
      const [name, value] = aim.mark;
      standIn ??= along(steps).find((each) => each.getAttribute(name) === value);
      if (standIn) return standIn.isConnected ? [standIn as HTMLElement] : [];
    }
    const moved = aim.anywhere ? along(steps, 'each').filter((each) => textOf(each) === aim.text.slice(0, 400)) : [];
    return (moved.length === 1 ? moved : []) as HTMLElement[];
  };

  /** Some words with the white space that a text has between them. */
  const asWritten = (words: string, text: string): string | undefined =>
    text.includes(words) ? words : new RegExp(words.replace(/[^\w ]/g, '\\$&').replaceAll(' ', '\\s+')).exec(text)?.[0];

  /** The wrong text, or undefined where this text is not the healthy one or is already ours. */
  const wrong = (owner: object, text: string): string | undefined => {
    if (!('nudge' in effect) || written.get(owner) === text) return undefined;
    const part = effect.part === undefined ? undefined : asWritten(effect.part, text);
    if (effect.part !== undefined && part === undefined && effect.type !== 'text' && !aim?.volatile) return undefined;
    const old = part ?? text.trim();
    const to = () => effect.to ?? String(nudge(old, effect.nudge));
    if ('everywhere' in effect && part === undefined) return undefined;
    const changed = 'everywhere' in effect ? text.replaceAll(old, to) : text.replace(old, to);
    // The near miss of an earlier count may be the healthy text.
    if (changed === text || (effect.type === 'text' && fold(changed) === aim?.text)) return undefined;
    written.set(owner, changed);
    return changed;
  };

  /** Edits only the characters that differ, so that the markup around them stays. */
  const rewrite = (element: Element, text: string) => {
    const old = element.textContent ?? '';
    let [start, tail] = [0, 0];
    while (start < old.length && old[start] === text[start]) start += 1;
    // Older polyfills replace a string's `at` with one that cannot count from the end.
    const fromEnd = (each: string) => each[each.length - 1 - tail];
    while (tail < Math.min(old.length, text.length) - start && fromEnd(old) === fromEnd(text)) tail += 1;
    let insert: string | undefined = text.slice(start, text.length - tail);
    let offset = 0;
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode() as Text | null; node; node = walker.nextNode() as Text | null) {
      const [from, to] = [Math.max(start - offset, 0), Math.min(old.length - tail - offset, node.length)];
      offset += node.length;
      if (from > to || (from === to && start < old.length - tail) || !node.data.trim()) continue;
      node.replaceData(from, to - from, insert ?? '');
      insert = undefined;
    }
    if (insert) element.append(insert);
  };

  const once = (owner: object): boolean => !written.has(owner) && !!written.set(owner, '');
  const style = (element: HTMLElement, name: string, value: string): boolean => {
    if (element.style.getPropertyValue(name) === value) return false;
    element.style.setProperty(name, value, 'important');
    return true;
  };

  const built = ({ tag, text, attributes, children = [] }: Markup): HTMLElement => {
    const element = document.createElement(tag);
    element.append(text, ...children.map(built));
    // A framework's own attributes may have names that no script can set.
    for (const [name, value] of Object.entries(attributes))
      if (/^[\w-]+$/.test(name)) element.setAttribute(name, value);
    return element;
  };

  const made = (markup: Markup): HTMLElement => {
    const added = built(markup);
    // The page's styles may hide whatever has such a class, until its own script shows it.
    style(added, 'display', 'revert');
    // It comes just before a step, and must not stand in that step's way.
    if (fault.from) style(added, 'pointer-events', 'none');
    written.set(added, '');
    return added;
  };

  const homes = new Map<Element, Element>();
  let inserted: HTMLElement | undefined;
  // A page that is opened directly draws itself by its address. Changed before that, it would break for every check.
  let hasReadAddress = document.readyState !== 'loading' || !!document.referrer;
  const changePage = (): boolean => {
    if (effect.type === 'url') {
      if (!hasReadAddress) return false;
      const bare = (url = '') => url.replace(location.origin, '').replace(/[\w-]*\d[\w-]*/g, '9');
      const address =
        bare(location.href) === bare(fault.url) && wrong(document, location.href.slice(location.origin.length));
      if (!address) return false;
      history.replaceState(history.state, '', location.origin + address.replace(/^(?!\/)/, '/'));
      return Reflect.set(window, Symbol.for('wrong address'), location.href);
    }
    if (effect.type === 'insert' && effect.copy) {
      const { path, shows, holders } = effect.copy;
      const isThere = along(path.split('/')).some((each) => each !== inserted && textOf(each) === shows);
      if (isThere) inserted?.remove();
      if (isThere || inserted?.isConnected || !document.body) return false;
      inserted = made(effect);
      const holder = holders.reduce<Element>(
        (outer, each) => along(each.path.split('/'))[0] ?? outer.appendChild(built(each)),
        document.body,
      );
      return !!holder.appendChild(inserted);
    }
    if (effect.type === 'insert' && effect.within) {
      const holder = effect.within.map((each) => document.querySelector(each)).find(Boolean);
      inserted ??= made(effect);
      return !!holder && inserted.parentNode !== holder && !!holder.appendChild(inserted);
    }
    if (!document.body || !once(document.body)) return false;
    if (effect.type === 'insert') document.documentElement.append(made(effect));
    else if (effect.type === 'script-error') {
      const usual = {
        ReferenceError: new ReferenceError('widget is not defined'),
        TypeError: new TypeError("Cannot read properties of undefined (reading 'value')"),
      };
      const error = effect.error ? usual[effect.error] : new Error('Unexpected error');
      console.error(error.message);
      reportError(error);
    }
    return true;
  };

  const changeElement = (element: HTMLElement, _index: number, all: HTMLElement[]): boolean => {
    const control = element as HTMLInputElement;
    switch (effect.type) {
      case 'text': {
        const text = wrong(element, element.textContent ?? '');
        if (text === undefined) return false;
        // Each place is edited by itself, so that the markup between two stays.
        const old = element.textContent ?? '';
        const part = asWritten(effect.part ?? '', old) ?? '';
        const to = effect.to ?? String(nudge(part, effect.nudge));
        for (let places = effect.everywhere ? old.split(part).length - 1 : 0, done = 1; done < places; done++) {
          let seen = 0;
          rewrite(
            element,
            old.replaceAll(part, () => (seen++ < done ? to : part)),
          );
        }
        rewrite(element, text);
        // Whatever came of it is ours. Rewriting that again and again would freeze the page.
        written.set(element, element.textContent ?? '');
        return element.textContent !== old;
      }
      case 'value': {
        const value = control.value || effect.to ? wrong(element, control.value) : undefined;
        if (value !== undefined) control.value = value;
        return value !== undefined;
      }
      case 'attribute': {
        const value = element.hasAttribute(effect.name)
          ? wrong(element, element.getAttribute(effect.name) ?? '')
          : undefined;
        if (value !== undefined) element.setAttribute(effect.name, value);
        return value !== undefined;
      }
      case 'set':
        if (element.getAttribute(effect.name) === effect.to) return false;
        if (effect.to === null) element.removeAttribute(effect.name);
        else element.setAttribute(effect.name, String(effect.to));
        return true;
      case 'classify': {
        const missing = effect.to.split(/\s+/).filter((name) => name && !element.classList.contains(name));
        if (missing.length > 0) element.classList.add(...missing);
        return missing.length > 0;
      }
      case 'style':
        return !element.style.getPropertyPriority(effect.name) && style(element, effect.name, String(effect.to));
      case 'property':
        return (
          Reflect.get(element, effect.name) !== effect.to &&
          Reflect.set(element, effect.name, effect.to) &&
          once(element)
        );
      case 'hide':
        return style(element, 'display', 'none');
      case 'block':
        return style(element, 'pointer-events', 'none');
      case 'displace':
        return style(element, 'translate', '0 1000vh');
      case 'lock':
        return !element.hasAttribute('readonly') && element.toggleAttribute('readonly');
      case 'show':
        // What hides it may be a wrapper around it.
        for (let each: HTMLElement | null = element; each; each = each.parentElement) {
          if (effect.stays && each.parentElement) homes.set(each, each.parentElement);
          if (each.hidden) each.hidden = false;
          if (each.ariaHidden === 'true') each.ariaHidden = 'false';
          if (each !== element && getComputedStyle(each).display === 'none') style(each, 'display', 'block');
        }
        return [
          style(element, 'min-height', '1em'),
          style(element, 'visibility', 'visible'),
          style(element, 'display', 'block'),
        ].includes(true);
      case 'restyle':
        return [
          style(element, 'color', 'rgb(1, 2, 3)'),
          style(element, 'background-color', 'rgb(253, 2, 254)'),
        ].includes(true);
      case 'disable':
      case 'enable':
        if (element.hasAttribute('disabled') === (effect.type === 'disable')) return false;
        element.toggleAttribute('disabled');
        return true;
      case 'cut': {
        const items = Array.from(element.parentNode?.children ?? []).filter((each) => each.tagName === element.tagName);
        const extra = items.slice(items.indexOf(element) + effect.length);
        for (const each of extra) each.remove();
        return extra.length > 0;
      }
      case 'move':
        return !!along(effect.into.split('/'))[0]?.appendChild(element);
      case 'pass': {
        const mark = element.getAttributeNode(effect.attribute);
        if (mark) (element.nextElementSibling ?? element.previousElementSibling)?.setAttribute(mark.name, mark.value);
        return !!mark && !!element.removeAttributeNode(mark);
      }
      case 'toggle':
        // It is held at the opposite of the state that the check expects.
        if (element.ariaChecked === String(!effect.to)) element.ariaChecked = String(effect.to);
        if (control.checked === effect.to) return false;
        control.checked = effect.to;
        return true;
      default:
    }
    const neighbour = element.nextElementSibling;
    // A list may grow item by item, so a swap waits for its neighbour.
    if ((effect.type === 'swap' && !neighbour) || !once(element)) return false;
    // A neighbour that moves into its place is not the fault's own element.
    if (neighbour && !all.includes(neighbour as HTMLElement)) written.set(neighbour, '');
    for (const type of effect.type === 'inert' ? ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'] : [])
      element.addEventListener(type, (event) => [event.preventDefault(), event.stopImmediatePropagation()], true);
    if (effect.type === 'blur') element.addEventListener('focus', () => element.blur(), { once: true });
    if (effect.type === 'append') element.append(` ${effect.text}`);
    if (effect.type === 'misplace') {
      rewrite(element, (element.textContent ?? '').replace(effect.words, '???'));
      element.after(made({ tag: 'span', attributes: {}, text: ` ${effect.words}` }));
    }
    if (effect.type === 'remove') element.remove();
    if (effect.type === 'insert') element.replaceWith(made(effect));
    if (effect.type === 'double') element.after(element.cloneNode(true));
    if (effect.type === 'stray') {
      const word = new RegExp(effect.without?.replace(/\W/g, '\\$&') ?? '\\S+', 'gi');
      // The word may stand in another cell of its row.
      const item = element.textContent?.match(word) ? element : (element.closest('tr, li, [role=row]') ?? element);
      const copy = item.cloneNode(true) as Element;
      if (!effect.without) for (const each of copy.querySelectorAll('[aria-label]')) each.ariaLabel = '???';
      const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) texts.currentNode.nodeValue = texts.currentNode.nodeValue?.replace(word, '???') ?? '';
      item.after(copy);
    }
    if (effect.type === 'swap') neighbour?.after(element);
    return true;
  };

  let busy = false;
  const apply = () => {
    if (busy) return;
    busy = true;
    try {
      for (const [element, home] of homes) if (!element.parentElement) home.append(element);
      if (aim ? find().map(changeElement).includes(true) : changePage()) report();
    } finally {
      busy = false;
    }
  };
  const observer = new MutationObserver(apply);
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  observer.observe(document, everything);
  if (aim || fault.from) apply();
  addEventListener('DOMContentLoaded', () => {
    hasReadAddress = true;
    if (effect.type === 'url') apply();
  });
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (this: Element, init: ShadowRootInit) {
    const root = attachShadow.call(this, init);
    observer.observe(root, everything);
    return root;
  };
  // A control's state and the address change without a mutation.
  const isUnobserved = ['value', 'toggle', 'url', 'property'].includes(effect.type);
  if (!isUnobserved && !aim?.notAt) return;
  for (const event of ['input', 'change', 'hashchange', 'popstate']) addEventListener(event, apply);
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener('currententrychange', () =>
    queueMicrotask(apply),
  );
  if (!isUnobserved) return;
  setInterval(apply, 4);
  // A check that looks between two ticks must not see what the app has just set.
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement, HTMLOptionElement]) {
    for (const name of ['value', 'checked', 'selected', 'selectedIndex']) {
      const { set } = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
      if (!set) continue;
      Object.defineProperty(prototype, name, {
        set(to) {
          set.call(this, to);
          if (!busy) queueMicrotask(apply);
        },
      });
    }
  }
}

export const pageScriptOf = (fault: ElementFault): string =>
  `(report) => (${watchPage})(report, ${JSON.stringify(fault)}, ${nudge}, ${pageAddress})`;
