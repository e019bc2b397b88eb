// Jupyter Notebook, with a few files. Between the releases its pages were rebuilt on JupyterLab.
import { serveFront, swap } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';

const LISTING = /^GET \/api\/contents\/data/;
const REPORT_FILE = /^GET \/api\/contents\/report/;
const FAULTS = {
  'file-lost': {
    on: LISTING,
    json: (all) => ({ ...all, content: all.content?.filter(({ name }) => !/^ret/.test(name)) }),
  },
  'wrong-name': swap(LISTING, /sales\.csv/g, 'sales.csv.bak'),
  'wrong-sum': swap(REPORT_FILE, '[120, 80, 45]', '[120, 80, 1045]'),
  'wrong-heading': swap(REPORT_FILE, 'Weekly sales', 'Untitled'),
};
const { version, faults } = readBuild({ old: '6.5.7', new: '7.4.5' }, FAULTS);

const cell = (cell_type, source, more) => ({ cell_type, source, metadata: {}, ...more });
const REPORT = {
  ...{ nbformat: 4, nbformat_minor: 4 },
  metadata: { kernelspec: { name: 'python3', display_name: 'Python 3', language: 'python' } },
  cells: [
    cell('markdown', '# Weekly sales'),
    cell('code', 'print(sum([120, 80, 45]))', { outputs: [], execution_count: null }),
  ],
};
const app = version.startsWith('6.') ? 'NotebookApp' : 'ServerApp';
const origin = await launch('/api', (port) => ({
  command: [
    fromConda('notebook', version, { program: 'jupyter-notebook', beside: ['python=3.11'] }),
    ...['--no-browser', '--allow-root', '--ip=127.0.0.1', `--port=${port}`, '--notebook-dir=work'],
    `--${app}.token=suite-token-of-the-analysts`,
  ],
  files: {
    'work/report.ipynb': JSON.stringify(REPORT),
    'work/notes.txt': 'Count the returns too',
    'work/data/sales.csv': 'week,sold\n1,120\n2,80\n3,45\n',
    'work/data/returns.csv': 'week,returned\n1,4\n',
  },
}));
serveFront(origin, faults);
