const between = (least: number, most: number) => least + Math.floor(Math.random() * (most - least + 1));
const oneOf = (letters: string) => letters[between(0, letters.length - 1)];
const several = (least: number, most: number, make: () => string) => Array.from({ length: between(least, most) }, make);
const word = () => several(2, 4, () => oneOf('bdfgklmnprstv') + oneOf('aeiou')).join('');
const capital = (text: string) => text[0].toUpperCase() + text.slice(1);

export const fake = {
  name: () => several(2, 3, () => capital(word())).join(' '),
  phrase: () => capital(several(2, 5, word).join(' ')),
  slug: () => several(2, 3, word).join('-'),
  sentence: () => `${capital(several(6, 12, word).join(' '))}.`,
};
