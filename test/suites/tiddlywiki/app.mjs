// TiddlyWiki's server, with the handbook of a bakery.
import { serveFront } from '../common/front.mjs';
import { fromNpm } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';

const swap = (on, from, to) => ({ on, text: (text) => text.replaceAll(from, to) });
const ANY_READ = /^GET \/( |recipes)/;
const PROBE = /^GET \/recipes\/default\/tiddlers\/Probe/;
const FAULTS = {
  'wrong-heat': swap(ANY_READ, '230 degrees', '320 degrees'),
  'step-lost': swap(ANY_READ, '# Fold it twice\\n', ''),
  'tag-lost': swap(ANY_READ, 'Bread Overnight', 'Bread'),
  'no-match': swap(ANY_READ, 'Feed the starter', 'Feed the mother'),
  'not-stored': { on: /^PUT \/recipes/, url: (url) => `${url}-lost` },
  // Only the editor sends the time of a change.
  'page-never-saves': { on: /^PUT \/recipes.*"modified"/s, url: (url) => `${url}-lost` },
  'text-cut': { on: PROBE, json: (page) => ({ ...page, text: page.text.slice(0, 5) }) },
  'not-deleted': { on: /^DELETE \/bags/, url: (url) => `${url}-lost` },
  'page-unlisted': {
    on: /^GET \/recipes\/default\/tiddlers\.json/,
    json: (pages) => pages.filter(({ title }) => title !== 'Rye loaf'),
  },
  'wrong-yield': swap(ANY_READ, /("loaves": ?)"12"/g, '$1"2"'),
};
const { version, faults } = readBuild({ old: '5.1.14', new: '5.4.1' }, FAULTS);

const PAGES = [
  { title: '$:/SiteTitle', text: 'Bakery handbook' },
  { title: '$:/DefaultTiddlers', text: 'Welcome' },
  { title: 'Welcome', text: 'Our breads:\n\n<<list-links "[tag[Bread]sort[title]]">>' },
  {
    title: 'Sourdough',
    tags: 'Bread Overnight',
    loaves: '12',
    text: '# Feed the starter\n# Mix the dough\n# Fold it twice\n# Prove it in the cold\n\nBake at 230 degrees.',
  },
  { title: 'Rye loaf', tags: 'Bread', loaves: '8', text: 'Scald the rye, and stir in the starter.' },
  { title: 'Baguette', tags: 'Bread', loaves: '30', text: 'Shape it long, and bake with steam.' },
  { title: 'Opening hours', tags: 'Shop', text: 'From six until noon.' },
];

const origin = await launch('/status', (port) => ({
  command: [
    process.execPath,
    fromNpm('tiddlywiki', version),
    ...['.', '--load', 'pages.json'],
    ...['--server', port, '$:/core/save/all', 'text/plain', 'text/html', '', '', '127.0.0.1'],
  ],
  files: {
    'tiddlywiki.info': JSON.stringify({
      plugins: ['tiddlywiki/tiddlyweb', 'tiddlywiki/filesystem'],
      themes: ['tiddlywiki/vanilla', 'tiddlywiki/snowwhite'],
    }),
    'pages.json': JSON.stringify(PAGES),
  },
}));
serveFront(origin, faults);
