// A check that makes up its words, one that asserts only where it sees something, and one that watches another record.
import { testSamples } from '../support/samples.js';

await testSamples({
  clinic: 'tabs/only-if-shown',
  forum: '^(wiki/(follows|any-file)|stats/in-one)$|^member/(none-left|any-town)',
  garage: '^bay/(moved|second$)',
});
