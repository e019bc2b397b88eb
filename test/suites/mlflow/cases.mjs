// Patches to the checks of an MLflow server. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const [experiments, production, runs, registry, run] = ['experiments', 'production', 'runs', 'registry', 'run'].map(
  (name) => rowsFor(name),
);

const LIST = "get('/api/2.0/mlflow/experiments/list')";
const SEARCH = [LIST, "get('/api/2.0/mlflow/experiments/search?max_results=100')"];
const NAMES = "['Default', 'demand-forecast', 'churn']";
const LIST_FAULTS = 'churn-lost stray-experiment forecast-deleted';
const OLDEST_FIRST = [
  LIST,
  "post('/api/2.0/mlflow/experiments/search', { data: { max_results: 100, order_by: ['creation_time ASC'] } })",
];

const MODELS = ['models/list', 'models/search'];
const LIVE_FAULTS = 'nothing-live not-ready run-failed poor-fit';

const TAB = ['experiments/1', 'experiments/1/runs'];
const COUNT = ['Showing 3 matching runs', '3 matching runs'];
const RUNS_FAULTS = 'run-lost run-misnamed stray-run';

const OPEN = "await page.getByRole('link', { name: 'forecaster' })";
const CLOSE = before(OPEN, "await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();");
const REGISTRY_FAULTS = 'description-lost version-lost model-unlisted';

const UNFOLDED = ['Parameters', 'Metrics'].map((name) => [
  `  await page.getByRole('button', { name: 'caret-right ${name}' }).click();\n`,
  '',
]);

export const cases = [
  experiments.kept('oldest-first', 'It searches, in the order that the list had.', LIST_FAULTS, OLDEST_FIRST),
  experiments.kept(
    'turned-round',
    'It searches, and turns the answer round.',
    LIST_FAULTS,
    SEARCH,
    before('expect(experiments.map', 'experiments.reverse();'),
  ),
  experiments.lost('among-others', 'There may be more.', 'stray-experiment', OLDEST_FIRST, [
    NAMES,
    `expect.arrayContaining(${NAMES})`,
  ]),
  experiments.lost('first-three', 'It reads only three.', 'stray-experiment', OLDEST_FIRST, [
    'experiments.map',
    'experiments.slice(0, 3).map',
  ]),
  experiments.lost('the-default', 'It asks another one for its state.', 'forecast-deleted', OLDEST_FIRST, [
    '[1]',
    '[0]',
  ]),

  production.kept('searched', 'The list has become a search.', LIVE_FAULTS, MODELS),
  production.lost('or-the-last', 'With none in production, the last will do.', 'nothing-live', MODELS, [
    "'Production')",
    "'Production') ?? model.latest_versions.at(-1)",
  ]),
  production.lost('by-number', 'It takes the second version, whatever its stage.', 'nothing-live', MODELS, [
    "({ current_stage }) => current_stage === 'Production'",
    "({ version }) => version === '2'",
  ]),
  production.lost('poorer-fit', 'The error may be greater.', 'poor-fit', MODELS, ['0.8', '1']),

  runs.kept('own-tab', 'The runs have a tab of their own.', RUNS_FAULTS, TAB, COUNT),
  runs.kept('as-links', 'It also finds the names as links.', RUNS_FAULTS, TAB, COUNT, [
    'getByText(name, { exact: true })',
    "getByRole('link', { name, exact: true })",
  ]),
  runs.lost('any-count', 'Any number will do.', 'stray-run', TAB, [
    "'Showing 3 matching runs'",
    '/\\d+ matching runs/',
  ]),
  runs.lost('part-of-a-name', 'A longer name will do.', 'run-misnamed', TAB, COUNT, [', { exact: true }', '']),

  registry.kept('notice-closed', 'A notice has to be closed first.', REGISTRY_FAULTS, CLOSE),
  registry.lost(
    'straight-there',
    'It goes round the list.',
    'model-unlisted',
    ["'/#/models'", "'/#/models/forecaster'"],
    CLOSE,
    [`  ${OPEN}.click();\n`, ''],
  ),
  registry.lost('newest-only', 'It asks for the newest version only.', 'version-lost', CLOSE, [
    "})).toHaveText(['Version 2', 'Version 1'])",
    "}).first()).toHaveText('Version 2')",
  ]),

  run.kept('unfolded', 'The sections are always open.', 'wrong-depth wrong-error', ...UNFOLDED),
  run.lost('part-of-a-value', 'A longer value will do.', 'wrong-depth', ...UNFOLDED, [
    "toHaveText('6')",
    "toContainText('6')",
  ]),
  run.lost('any-error', 'Any number will do.', 'wrong-error', ...UNFOLDED, ["'0.74'", '/^0\\.\\d+$/']),
];
