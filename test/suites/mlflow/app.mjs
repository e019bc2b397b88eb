// MLflow's tracking server, with the runs and the model of a forecast.
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';
import { FAULTS } from './faults.mjs';

const OLD = { release: '1.26.1', beside: ['protobuf<3.21', 'sqlalchemy<2', 'setuptools<70'] };
const { version, faults } = readBuild({ old: OLD, new: { release: '3.10.1' } }, FAULTS);
const mlflow = fromConda('mlflow', version.release, version);

// The command would leave workers behind, so the app is served by its own process.
const origin = await launch('/health', (port) => ({
  command: [mlflow.replace(/mlflow$/, 'python'), '-c', `from mlflow.server import app; app.run('127.0.0.1', ${port})`],
  env: {
    _MLFLOW_SERVER_FILE_STORE: 'sqlite:///runs.db',
    _MLFLOW_SERVER_ARTIFACT_ROOT: 'artifacts',
    MLFLOW_DISABLE_TELEMETRY: 'true',
  },
}));

async function call(path, data) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`${origin}/api/2.0/mlflow/${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(data),
  });
  if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
  return response.json();
}

const RUNS = [
  ['baseline', '3', 0.91, 'FINISHED'],
  ['deeper', '6', 0.74, 'FINISHED'],
  ['deepest', '12', 0.83, 'FAILED'],
];
const { experiment_id } = await call('experiments/create', { name: 'demand-forecast' });
await call('experiments/create', { name: 'churn' });
await call('registered-models/create', { name: 'forecaster', description: 'Weekly demand' });
for (const [name, depth, rmse, status] of RUNS) {
  const start_time = Date.now();
  const { run } = await call('runs/create', {
    experiment_id,
    start_time,
    tags: [{ key: 'mlflow.runName', value: name }],
  });
  const { run_id, artifact_uri: source } = run.info;
  const metrics = [{ key: 'rmse', value: rmse, timestamp: start_time, step: 0 }];
  await call('runs/log-batch', { run_id, metrics, params: [{ key: 'depth', value: depth }] });
  await call('runs/update', { run_id, status, end_time: start_time + 5000 });
  if (status === 'FINISHED') await call('model-versions/create', { name: 'forecaster', source, run_id });
}
await call('model-versions/transition-stage', {
  name: 'forecaster',
  version: '2',
  stage: 'Production',
  archive_existing_versions: false,
});
serveFront(origin, faults);
