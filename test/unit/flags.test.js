import fc from 'fast-check';
import { expect, test } from 'vitest';
import { duration } from '../../dist/cli/common.js';
import { networkOf } from '../../dist/proxy/network.js';
import { parseAddress, writeAddress } from '../../dist/support/tcp-address.cjs';

test('a duration is read with its units', () => {
  expect(['90s', '5m', '1h30m', '1500ms', '0.5h'].map(duration)).toEqual([90e3, 300e3, 5400e3, 1500, 1800e3]);
  for (const text of ['90', '0s', '', '5 m', '-5m', '5min', '9999h']) expect(() => duration(text)).toThrow(/unit/);
});

test('an address reads back as it was written', () => {
  const address = fc.record({
    host: fc.oneof(fc.domain(), fc.ipV4(), fc.ipV6()),
    port: fc.integer({ min: 1, max: 65_535 }),
  });
  fc.assert(
    fc.property(address, (each) => void expect(parseAddress(writeAddress(each))).toEqual(each)),
    { seed: 1 },
  );
});

test('the target cannot be allowed past the proxy, under any of its names', () => {
  const allow = (written) => () =>
    networkOf('http://127.0.0.1:3000', ['https://old.test'], [], { allowTcp: [written] });
  for (const written of ['localhost:3000', 'OLD.test:443']) expect(allow(written)).toThrow(/names the target/);
  expect(allow('localhost:5432')().usesTcp).toBe(true);
});
