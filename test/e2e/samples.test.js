// A check that makes up its words, and one that asserts only where it sees something to assert.
import { testSamples } from '../support/samples.js';

await testSamples({ clinic: 'tabs/only-if-shown', forum: '^member/(none-left|any-town)' });
