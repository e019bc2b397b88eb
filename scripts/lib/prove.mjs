#!/usr/bin/env node
// Checks a suite's labels with plain runs. verify-fix takes no part.
//   node scripts/lib/prove.mjs SUITE [--only REGEX] [--originals] [--jobs N] [--wait MS]
import { parseArgs } from 'node:util';
import { inParallel, runPlain, runPlainApi } from './plain.mjs';
import { exitOnSignals } from './process.mjs';
import { loadSuite, patchOf, selectCases } from './suite.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    originals: { type: 'boolean' },
    jobs: { type: 'string', default: '1' },
    wait: { type: 'string' },
  },
});
exitOnSignals();
const suite = await loadSuite(positionals[0]);

const isApi = suite.plain === 'api';
const specOf = (incident) => (isApi ? incident.check : incident.spec);

/** A claim is a build, and optionally another spec than the incident's. */
function claimsOf(name, patch, incident, { green = [], red = [], env, spec: ownSpec = specOf(incident) }) {
  return [...green, ...red].map((claim) => {
    const [build, spec = ownSpec] = claim.split(' ');
    return { name, claim, claimsGreen: green.includes(claim), patch, build, spec, env };
  });
}

function originalClaims(incident) {
  const red = [...(incident.concurrent ? [] : [incident.during]), ...(incident.catches ?? [])];
  return claimsOf(`${incident.name} (original)`, '', incident, { green: [incident.before], red });
}

const caseClaims = (incident) =>
  incident.cases.flatMap((testCase) => {
    // A case that makes no claim of its own says that it is green on its target.
    const claims = testCase.green || testCase.red ? {} : { green: [testCase.target ?? incident.during] };
    const patch = patchOf(suite, incident, testCase);
    return claimsOf(`${incident.name}/${testCase.name}`, patch, incident, { ...testCase, ...claims });
  });

const claims = selectCases(suite, values.only)
  .filter(specOf)
  .flatMap(values.originals ? originalClaims : caseClaims);

await inParallel(claims, values.jobs, async ({ name, claim, claimsGreen, ...wanted }) => {
  const { green, output, failing } = await (isApi ? runPlainApi : runPlain)(suite, { ...wanted, wait: values.wait });
  const holds = green === claimsGreen;
  // The failing line shows whether a run is red for the reason that the label gives.
  console.log(`${holds ? 'ok   ' : 'WRONG'} ${name} is ${green ? 'green' : 'red'} on ${claim}  ${failing}`.trimEnd());
  if (holds) return;
  console.log(output.slice(0, 1500));
  process.exitCode = 1;
});
