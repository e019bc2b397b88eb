// A sailing club's site, whose pages are made with real libraries of widgets. The build `new` upgrades them all.
import { serveSite } from '../common/site.mjs';
import { API } from './api.mjs';
import { LIBRARY_ROUTES } from './libraries.mjs';
import { PAGES } from './pages.mjs';

serveSite(PAGES, { ...API, ...LIBRARY_ROUTES });
