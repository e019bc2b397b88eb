import { createHash } from 'node:crypto';
import zlib from 'node:zlib';
import { InputError, messageOf } from '../../support/errors.js';
import { LIMITS, megabytes } from '../../support/limits.js';

const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';

/** A letter gives the number of bytes, and base 85 follows. */
function decodeLine(line: string): Buffer {
  const length = DIGITS.indexOf(line.charAt(0)) - 9;
  const bytes = Buffer.alloc(Math.ceil(length / 4) * 4);
  if (line.length !== 1 + (bytes.length / 4) * 5) throw new Error('a line has the wrong length');
  for (let group = 0; group < bytes.length / 4; group++) {
    const digits = [...line.slice(1 + group * 5, 6 + group * 5)];
    bytes.writeUInt32BE(
      digits.reduce((sum, digit) => sum * 85 + DIGITS.indexOf(digit), 0),
      group * 4,
    );
  }
  return bytes.subarray(0, length);
}

/** Git's delta format: two sizes, then instructions that copy from the old file or insert new bytes. */
function applyDelta(old: Buffer, delta: Buffer): Buffer {
  let at = 0;
  const next = () => delta.readUInt8(at++);
  function size(): number {
    for (let [value, scale] = [0, 1]; ; scale *= 128) {
      const byte = next();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }
  function operand(flags: number, bytes: number): number {
    let value = 0;
    for (let index = 0; index < bytes; index++) if (flags & (1 << index)) value += next() * 256 ** index;
    return value;
  }
  if (size() !== old.length) throw new Error('it was made for another version of the file');
  const length = size();
  if (!(length <= LIMITS.sourceFileBytes)) throw new Error(`the file is over ${megabytes(LIMITS.sourceFileBytes)}`);
  const result = Buffer.alloc(length);
  let written = 0;
  while (at < delta.length) {
    const code = next();
    if (code & 0x80) {
      const offset = operand(code, 4);
      written += old.copy(result, written, offset, offset + (operand(code >> 4, 3) || 0x10000));
    } else {
      written += delta.copy(result, written, at, at + code);
      at += code;
    }
  }
  if (written !== length) throw new Error('it is cut short');
  return result;
}

/** Applies a "GIT binary patch". With no context to match, the blob's id shows that it is for this file. */
export function applyBinary(name: string, old: Buffer, patch: { kind: string; lines: string[] }, oldId = '0'): Buffer {
  try {
    const hash = createHash(oldId.length === 64 ? 'sha256' : 'sha1')
      .update(`blob ${old.length}\0`)
      .update(old);
    if (/[^0]/.test(oldId) && !hash.digest('hex').startsWith(oldId)) {
      throw new Error('it was made for another version of the file');
    }
    const packed = Buffer.concat(patch.lines.map(decodeLine));
    const data = zlib.inflateSync(packed, { maxOutputLength: LIMITS.sourceFileBytes });
    return patch.kind === 'delta' ? applyDelta(old, data) : data;
  } catch (error) {
    throw new InputError(`The binary patch does not apply to ${name}: ${messageOf(error)}.`);
  }
}
