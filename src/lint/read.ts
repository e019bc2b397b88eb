import type { Files, Location } from '../model/common.js';
import type { Machine } from './interpret/machine.js';
import { emptyTrace, type Test } from './interpret/model.js';
import { createMachine, loadModule } from './interpret/modules.js';
import { createSuite, followTest } from './interpret/playwright.js';

export interface TestSource {
  title: string;
  location: Location;
  /** `location` is that of the `expect(` call, in whichever file it is written. */
  assertions: { text: string; location: Location }[];
}

/** Follows each test that a file declares. `partial` says that it may declare more. */
export function followEntry(machine: Machine, entry: string): { tests: Test[]; partial: boolean } {
  const suite = createSuite();
  const trace = emptyTrace();
  machine.entry = entry;
  machine.suite = suite;
  machine.trace = trace;
  loadModule(machine, entry);
  machine.suite = undefined;
  const tests = suite.tests.map((declared) => followTest(machine, declared, entry));
  // A script with no tests, such as the setup of an API check, may still assert.
  if (tests.length === 0 && trace.assertions.some((assertion) => !assertion.implicit)) {
    tests.push({ ...trace, entry, title: 'script', tags: [], location: { file: entry, line: 1 } });
  }
  return { tests, partial: trace.partial };
}

/** The tests of a spec, each with the assertions that it reaches through hooks, fixtures and helpers. */
export function readTests(files: Files, spec: string): TestSource[] {
  return followEntry(createMachine(files), spec).tests.map(({ title, location, assertions }) => {
    const written = assertions
      .filter((each) => !each.implicit)
      .map((each) => ({ text: each.text, location: each.location }));
    return { title, location, assertions: [...new Map(written.map((each) => [JSON.stringify(each), each])).values()] };
  });
}
