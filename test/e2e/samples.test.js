// Checks that make up their words, assert only where they see something, watch another record, or do the app's work.
import { testSamples } from '../support/samples.js';

await testSamples({
  clinic: 'tabs/only-if-shown',
  forum: '^(wiki/(follows|any-file)|stats/in-one)$|^member/(none-left|any-town)',
  harbour: '^(links/first-page$|log/renamed|survey/sum-topped-up|amend/hovers)',
  garage: '^bay/(moved|second$)',
});
