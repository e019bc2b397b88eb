const words = new Set((process.argv[2] ?? 'v1').split('+'));

export const has = (word) => words.has(word);

/** The value for the first of the build's words that has one, or else the healthy one. */
export const pick = (healthy, others) => Object.entries(others).find(([word]) => has(word))?.[1] ?? healthy;
