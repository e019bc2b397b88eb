import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';

const CIPHER = 'aes-256-gcm';
const [IV_BYTES, TAG_BYTES] = [12, 16];

const derived = (purpose: string, key: string) => createHash('sha256').update(`${purpose}\0${key}`).digest();

/** Values in a folder, each of which only its own key finds, reads or could have written. */
export class Vault<T> {
  constructor(private readonly folder: string) {}

  /** Undefined where the entry is missing or damaged. */
  get(key: string): T | undefined {
    try {
      const bytes = fs.readFileSync(this.fileOf(key));
      const cipher = createDecipheriv(CIPHER, derived('cipher', key), bytes.subarray(0, IV_BYTES), {
        authTagLength: TAG_BYTES,
      });
      cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      return v8.deserialize(Buffer.concat([cipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), cipher.final()]));
    } catch {
      return undefined;
    }
  }

  set(key: string, value: T): void {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv(CIPHER, derived('cipher', key), iv);
    const bytes = Buffer.concat([iv, cipher.update(v8.serialize(value)), cipher.final(), cipher.getAuthTag()]);
    this.ifWritable(() => {
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(this.fileOf(key), bytes, { mode: 0o600 });
    });
  }

  /** Removes these entries, and all that are older than `maxAgeMs`. */
  remove(keys: string[], maxAgeMs: number): void {
    this.ifWritable(() => {
      const files = fs.readdirSync(this.folder).map((name) => path.join(this.folder, name));
      const old = files.filter(
        (file) => (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - maxAgeMs,
      );
      for (const file of [...keys.map((key) => this.fileOf(key)), ...old]) fs.rmSync(file, { force: true });
    });
  }

  private fileOf(key: string): string {
    return path.join(this.folder, derived('name', key).toString('hex'));
  }

  /** What cannot be kept is only made again. */
  private ifWritable(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).syscall) throw error;
    }
  }
}
