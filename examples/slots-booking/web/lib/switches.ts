type Switch = 'wrong-price' | 'nested' | 'single-session';

/** Each switch in SLOTS_SWITCHES causes one incident. They are read at run time, so one build serves all. */
export function isOn(name: Switch): boolean {
  return (process.env.SLOTS_SWITCHES ?? '').split(',').includes(name);
}
