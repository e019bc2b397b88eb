import { show } from '../model/describe.js';
import type { ElementFault, Fault, Field, ListChange, TransportEffect } from '../model/fault.js';
import { pathText } from '../model/json.js';
import { nudge } from './nudge.js';

export function fieldText(field: Field): string {
  if (field.in === 'json') return `\`${pathText(field.path)}\``;
  return field.in === 'header' ? `the header ${field.name}` : 'the text';
}

function transportText(effect: TransportEffect): string {
  if (effect.type === 'drop') return 'dropping the connection';
  if (effect.type === 'stale') return 'never getting past its first answer';
  if (effect.type === 'delay') return `answering ${effect.ms} ms late`;
  return `answering ${effect.status}${effect.keepBody ? ' with its usual body' : ''}`;
}

const LIST_CHANGES: Record<ListChange, string> = {
  empty: 'emptied',
  drop: 'short of its last item',
  double: 'holding one item too many',
  swap: 'in reverse order',
  extend: 'holding an extra field',
};

const ELEMENT_CHANGES = {
  hide: 'hidden',
  show: 'shown',
  remove: 'removed',
  double: 'doubled',
  swap: 'swapped with its neighbour',
  block: 'out of reach of the pointer',
  disable: 'disabled',
  enable: 'enabled',
  toggle: 'toggled',
  restyle: 'restyled',
};

function elementText({ effect, element, url }: ElementFault): string {
  const name = element?.name ?? 'the page';
  switch (effect.type) {
    case 'script-error':
      return `an uncaught ${effect.error ?? 'error'} in the page`;
    case 'insert':
      return `a visible <${effect.tag}> ${show(effect.text)} added to the page`;
    case 'append':
      return `${show(effect.text)} added to ${name}`;
    case 'text':
    case 'url':
    case 'value':
    case 'attribute': {
      const what = { text: 'text', url: 'address', value: 'value', attribute: 'name' in effect ? effect.name : '' };
      const from = effect.part ?? (effect.type === 'text' ? element?.text : url);
      const change = from ? `from ${show(from)} to ${show(effect.to ?? nudge(from, effect.nudge))}` : 'to a near miss';
      return `the ${what[effect.type]} of ${name} changed ${change}`;
    }
    default:
      return `${name} ${ELEMENT_CHANGES[effect.type]}`;
  }
}

/** Completes the sentence "With …, the check failed". */
export function describeFault(fault: Fault): string {
  if (fault.kind === 'element') return elementText(fault);
  const when = `${fault.after ? ` after ${fault.after}` : ''}${fault.once ? ' on the first attempt' : ''}`;
  if (fault.kind === 'transport') return `${fault.route} ${transportText(fault.effect)}${when}`;
  if (fault.kind === 'collection')
    return `\`${pathText(fault.path)}\` ${LIST_CHANGES[fault.change]} in ${fault.route}${when}`;
  const wrong = fault.to === undefined ? nudge(fault.value, fault.nudge) : fault.to;
  const change = wrong === undefined ? 'left out' : `changed from ${show(fault.value)} to ${show(wrong)}`;
  return `${fieldText(fault.field)} ${change} in ${fault.route}${when}`;
}
