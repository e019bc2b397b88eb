import type { Fault } from '../model/fault.js';
import { behaviour } from './behaviour.js';
import { bytes } from './bytes.js';
import { collection } from './collection.js';
import { cookie } from './cookie.js';
import { element } from './element/index.js';
import { gesture } from './gesture.js';
import { ignoredWrite } from './ignored-write.js';
import { incident } from './incident.js';
import type { FaultKind } from './kind.js';
import { limit } from './limit.js';
import { navigation } from './navigation.js';
import { request } from './request.js';
import { scriptResult } from './script-result.js';
import { storage } from './storage.js';
import { transport } from './transport.js';
import { value } from './value/index.js';

/** Every kind of fault, those first that say most about one assertion. */
export const KINDS: FaultKind[] = [
  incident,
  element,
  value,
  collection,
  bytes,
  cookie,
  request,
  transport,
  limit,
  behaviour,
  gesture,
  navigation,
  storage,
  scriptResult,
  ignoredWrite,
];

export function kindOf(fault: Fault): FaultKind {
  const found = KINDS.find(({ kind }) => kind === fault.kind);
  if (!found) throw new TypeError(`There is no kind of fault called ${fault.kind}.`);
  return found;
}
