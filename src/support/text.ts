export const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
export const firstLine = (text = ''): string =>
  text.split('\n').filter(Boolean).slice(0, 4).join(' ').replace(/\s+/g, ' ').slice(0, 300);
