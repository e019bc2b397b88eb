// A harbour office that speaks many protocols. The release `v2` changes something on each page and route. Every other
// word of a build is a fault.
import { serveSite } from '../common/site.mjs';
import { ROUTES as BEHIND_PAGES, PAGES } from './pages.mjs';
import { ROUTES } from './protocols.mjs';

serveSite(PAGES, { ...ROUTES, ...BEHIND_PAGES });
