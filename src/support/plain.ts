/** Text from a project as one line that no terminal or CI runner takes for a command. */
export const plain = (text: string): string =>
  text
    .replace(/[\p{Cc}\p{Cf}]+/gu, ' ')
    .replace(/##(vso)?\[/g, '## $1[')
    .replace(/^(\s*)::/, '$1: :');
