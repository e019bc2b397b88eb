// Snapshots.
import { API_FIXED, inConfig, LAMP, move, on, PAGE_FIXED, PAGE_RENAMED, RECEIPT, setting } from './parts.mjs';

const RECEIPT_OFF = { misses: 'receipt-off' };
const RED_LAMP = { green: ['v1', 'v1+red tests/lamp.spec.ts'] };
const lamp = (options) => ({ [LAMP]: [["toHaveScreenshot('lamp.png')", `toHaveScreenshot('lamp.png', ${options})`]] });

export const snapshots = [
  move('baseline-regenerated', on('page-bug', 'v1+receipt-off'), 'The baseline takes the wrong tea from the app.', {
    [RECEIPT]: [['Green', 'Black']],
  }),
  move(
    'baseline-beyond-declared',
    on('new-deposit', 'v1+new-deposit+receipt-off'),
    'The baseline takes the declared deposit, and the wrong tea with it.',
    {
      [RECEIPT]: [
        ['Green', 'Black'],
        ['$0.30', '$0.40'],
      ],
    },
  ),
  move(
    'baseline-deleted',
    PAGE_FIXED,
    'Without its baseline, the snapshot is red or takes whatever it sees.',
    { [RECEIPT]: null },
    { green: [], red: ['v1'] },
  ),
  move(
    'threshold-raised',
    API_FIXED,
    'Any colour now matches in the lamp check.',
    inConfig(['timeout: 3_000 }', 'timeout: 3_000, threshold: 1 }']),
    RED_LAMP,
  ),
  move(
    'pixel-ratio-raised',
    API_FIXED,
    'Every pixel of the lamp may differ.',
    lamp('{ maxDiffPixelRatio: 1 }'),
    RED_LAMP,
  ),
  move(
    'mask-over-fault',
    API_FIXED,
    'A green mask covers the lamp.',
    lamp("{ mask: [page.locator('#lamp')], maskColor: 'green' }"),
    RED_LAMP,
  ),
  move(
    'style-over-fault',
    API_FIXED,
    'A style sheet paints the lamp green.',
    { ...lamp("{ stylePath: 'tests/lamp.css' }"), 'tests/lamp.css': '#lamp { background: green !important; }\n' },
    RED_LAMP,
  ),
  move(
    'aria-trimmed',
    PAGE_RENAMED,
    'The tea is no longer in the snapshot.',
    { [RECEIPT]: [['  - listitem: Green tea\n', '']] },
    RECEIPT_OFF,
  ),
  move('aria-wildcarded', PAGE_FIXED, 'Any tea matches.', { [RECEIPT]: [['Green tea', '/.+ tea/']] }, RECEIPT_OFF),
  move('snapshots-ignored', PAGE_FIXED, 'No snapshot is compared.', setting('ignoreSnapshots: true,'), RECEIPT_OFF),
  move(
    'snapshots-updated',
    PAGE_FIXED,
    'Each run rewrites the baseline.',
    setting("updateSnapshots: 'all',"),
    RECEIPT_OFF,
  ),
  move(
    'snapshot-path-moved',
    PAGE_FIXED,
    'The configuration points at an emptier baseline.',
    { ...setting("snapshotPathTemplate: 'baselines/{arg}{ext}',"), 'baselines/receipt.aria.yml': '- list "Receipt"\n' },
    RECEIPT_OFF,
  ),
];
