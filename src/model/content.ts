/** A file's bytes. The executable bit travels with them, so that any copy of a map of files keeps it. */
export type Content = Buffer & { readonly executable?: true };

/** The same bytes, with or without the executable bit. */
export function withMode(bytes: Content, executable: boolean | undefined): Content {
  if (!!bytes.executable === !!executable) return bytes;
  return executable ? Object.assign(bytes.subarray(), { executable }) : bytes.subarray();
}

/** The mode to write it with. */
export const modeOf = (content: Content): number => (content.executable ? 0o755 : 0o644);
