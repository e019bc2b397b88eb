// Checks that make up their words, assert only where they see something, or watch another record.
import { testSamples } from '../support/samples.js';

await testSamples({
  clinic: 'tabs/only-if-shown',
  forum: '^(wiki/(follows|any-file)|stats/in-one)$|^member/any-town',
  harbour: '^(links/first-page$|log/renamed)',
  waterworks: '^limits/(longer-lag|from-300-on|two-days)$',
  windfarm: '^figures/longer-lag$',
  garage: '^bay/(moved|second$)',
});
