// The broken builds. Each alters the answers of either release, by REST or by GraphQL.
import { swap } from '../common/front.mjs';

const DATA = /^\S+ \/((ajax-)?api\/|graphql)/;
const EXPERIMENTS = /^\S+ \/api\S*experiments\/(list|search)/;
const MODELS = /^\S+ \/api\S*registered-models\/(list|search)/;
const RUN = /^GET \/api\S*runs\/get/;
const RUNS = /^POST \/ajax-api\S*runs\/search/;
const VERSIONS = /^GET \/ajax-api\S*model-versions\/search/;
const only = (on, list, isKept) => ({ on, json: (body) => ({ ...body, [list]: body[list]?.filter(isKept) }) });
const strayLike = (run) =>
  JSON.parse(JSON.stringify(run).replaceAll(run.info.run_id, 'f'.repeat(32)).replaceAll('deepest', 'stray'));

export const FAULTS = {
  'churn-lost': only(EXPERIMENTS, 'experiments', ({ name }) => name !== 'churn'),
  'stray-experiment': {
    on: EXPERIMENTS,
    json: ({ experiments }) => void experiments.push({ name: 'test', experiment_id: '3' }),
  },
  'forecast-deleted': {
    on: EXPERIMENTS,
    json: ({ experiments }) => void Object.assign(experiments[1], { lifecycle_stage: 'deleted' }),
  },
  'nothing-live': swap(MODELS, '"Production"', '"Archived"'),
  'not-ready': swap(MODELS, /"READY"/g, '"FAILED_REGISTRATION"'),
  'run-failed': swap(RUN, '"FINISHED"', '"FAILED"'),
  'poor-fit': swap(RUN, /"value": 0\.\d+/, '"value": 0.95'),

  'run-lost': only(RUNS, 'runs', ({ info }) => info.status !== 'FAILED'),
  'run-misnamed': swap(RUNS, /"deeper"/g, '"deeper-copy"'),
  'stray-run': {
    on: RUNS,
    json: ({ runs }) => void runs?.push(strayLike(runs[0])),
  },

  'description-lost': swap(DATA, /Weekly demand/g, ''),
  'version-lost': only(VERSIONS, 'model_versions', ({ version }) => version !== '1'),
  'model-unlisted': only(/^GET \/ajax-api\S*registered-models\/search/, 'registered_models', () => false),

  'wrong-depth': swap(DATA, /"value": ?"6"/g, '"value": "16"'),
  'wrong-error': swap(DATA, /0\.74\b/g, '0.747'),
};
