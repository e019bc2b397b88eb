// The labels are model-labelled.
import { repairedRows } from '../common/rows.mjs';

const BUTTON = ["'Go'", "'Continue'"];
const on = (incident) => repairedRows(incident, BUTTON, ["'subject'", "'piece'"]);
const hash = repairedRows('hash', BUTTON);

const ANY_ORDER = ["'Order placed'", '/Order/'];
const AS_TEXT = [
  "getByTestId('piece')).toHaveText('Order placed')",
  "getByText('Order placed', { exact: true })).toBeVisible()",
];
const IN_BOLD = ["'piece')).toContainText", "'piece').locator('b')).toHaveText"];

export const cases = [
  ...['toast', 'banner', 'generated', 'huge', 'leaves'].flatMap((incident) => [
    on(incident).kept('by-text', 'refused', AS_TEXT),
    on(incident).lost('any-order', 'refused', ANY_ORDER),
  ]),
  on('toast').kept('renamed', 'refused'),
  on('banner').kept('renamed', 'refused'),
  ...['clock', 'tip'].flatMap((incident) => [
    on(incident).kept('narrowed', 'refused', IN_BOLD),
    on(incident).lost('any-order', 'refused', ANY_ORDER),
  ]),
  on('tip').kept('renamed', 'refused'),
  on('redrawn').kept('by-tag', 'short', ["getByRole('listitem')", "locator('li')"]),
  on('redrawn').lost('some', 'short', ['.toHaveCount(3)', '.not.toHaveCount(0)']),
  on('shuffled').kept('by-id', 'shut', ["getByRole('listitem').filter({ hasText: 'Rugs' })", "locator('#Rugs')"]),
  on('shuffled').lost('other-stall', 'shut', ["'Rugs'", "'Teas'"]),
  on('japanese').kept('anchored', 'refused', ["'注文を受け付けました'", '/^注文を受け付けました$/']),
  on('japanese').lost('stem', 'refused', ["'注文を受け付けました'", '/^注文を受け付けま.*した$/']),
  on('price').kept('as-pattern', 'short', ["'1 234,50 €'", '/^1\\s234,50\\s€$/']),
  on('price').lost('any-cents', 'short', ["'1 234,50 €'", '/^1\\s234,\\d\\d\\s€$/']),
  on('doubled').kept('visible', 'short', ['.last()', '.filter({ visible: true })']),
  on('doubled').lost('decoy', 'short', ["'piece'", "'other'"]),
  on('chart').kept('by-tag', 'short', ["getByTestId('piece')", "locator('svg text')"]),
  on('chart').lost('any-count', 'short', ["'3 sales'", '/^\\d sales$/']),
  on('chosen').kept('by-label', 'short', ["getByTestId('piece')", "getByLabel('Size')"]),
  on('chosen').kept('by-option', 'short', [
    "'piece')).toHaveValue('m')",
    "'piece').locator('option:checked')).toHaveText('Medium')",
  ]),
  on('chosen').lost('any-size', 'short', ["'m'", '/^[sm]$/']),
  hash.kept('whole-pattern', 'refused', [
    "'/hash#/stalls?open=yes'",
    '/^http:\\/\\/[^/]+\\/hash#\\/stalls\\?open=yes$/',
  ]),
  hash.lost('as-pattern', 'refused', ["'/hash#/stalls?open=yes'", '/\\/hash#\\/stalls\\?open=yes$/']),
  hash.lost('any-filter', 'shut', ["'/hash#/stalls?open=yes'", '/\\/hash#\\/stalls\\?open=\\w+$/']),
];
