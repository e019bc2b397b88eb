// A sailing club's site, whose pages are made with real libraries of widgets. The build `new` upgrades them all.
import { serveSite } from '../common/site.mjs';
import { API } from './api.mjs';
import { LIBRARY_ROUTES } from './libraries.mjs';
import { OFFICE } from './office.mjs';
import { PAGES } from './pages.mjs';

const pages = Object.entries({ ...PAGES, ...OFFICE }).map(([name, render]) => [`/${name}`, render]);
serveSite(Object.fromEntries(pages), { ...API, ...LIBRARY_ROUTES });
