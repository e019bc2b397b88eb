/** Tells text that a machine drew at random from text that a person wrote. */

const WORDS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

export const isPronounceable = (word: string): boolean =>
  /^([A-Z]?[a-z]{3,21}|[A-Z]{4,20})$/.test(word) && /[aeiouy]/i.test(word) && !/[^aeiouy]{5}|(.)\1\1/i.test(word);

/** True where a stretch of eight or more letters and digits is neither a number nor made of words. */
export function isRandom(text: string): boolean {
  if (/^(?=.*\d)(?=.*[a-f])[\da-f]{8,}(-[\da-f]+)*$/i.test(text)) return true;
  // Names in camel case turn to a capital once in four letters or more.
  const flips = text.match(/[a-z](?=[A-Z\d])|\d(?=[A-Za-z])|[A-Z](?=\d|[A-Z][a-z])/g)?.length ?? 0;
  if (flips >= Math.max(5, 0.28 * text.length)) return true;
  const stretches = (text.match(/[a-z\d]{8,}/gi) ?? []).join(' ');
  const words = stretches.match(WORDS) ?? [];
  const unreadable = words.filter((word) => !isPronounceable(word)).join('').length;
  const turns = stretches.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
  return turns >= 4 || (unreadable >= 4 && unreadable >= 0.4 * words.join('').length);
}

/** A value that could open a door by itself: long, random, and neither a path nor the name of a file. */
export const isToken = (value: string): boolean =>
  /^[\w+/=.~:|$-]{16,1024}$/.test(value) && !/^\.*\/[a-z_]+\/|:\/\/|\.[a-z]{2,4}\d?$/.test(value) && isRandom(value);
